cli_sources += \
	libprof/cli/html/cmd_html.c
