# Bash completion for libprof.
# It asks the command for every word, so it knows whatever that command's --help knows.
# The functions share the variables of _libprof.
# shellcheck shell=bash

_libprof_offer() {
    local word
    for word; do
        [[ $word == "$cur"* ]] && COMPREPLY+=("$word")
    done
}

# Offers the first word of each indented line of a help text.
_libprof_offer_rows() {
    local -a rows
    mapfile -t rows < <(sed -n 's/^  \([a-z][a-z-]*\) .*/\1/p' <<<"$1")
    _libprof_offer "${rows[@]}"
}

# Fills `values` with what follows each option's name in the help: "=FILE", "=no|yes" or nothing.
_libprof_read_options() {
    local line word row='^ {2,6}((-[a-z]), )?(--[a-z-]+)(=[^ ]+)?'
    while IFS= read -r line; do
        if [[ $line =~ $row ]]; then
            values[${BASH_REMATCH[3]}]=${BASH_REMATCH[4]}
            [[ ${BASH_REMATCH[2]} ]] && long_names[${BASH_REMATCH[2]}]=${BASH_REMATCH[3]}
        elif [[ $line == +( )"libprof $command "* && $line =~ \ (--[a-z-]+)\  ]]; then
            values[${BASH_REMATCH[1]}]= # one that stands among the operands of a second usage
        fi
    done <<<"$help"
    values[--help]=
}

_libprof_offer_options() {
    local name
    for name in "${!values[@]}"; do
        _libprof_offer "$name${values[$name]:+=}"
    done
    [[ ${COMPREPLY-} == *= ]] && compopt -o nospace
}

_libprof_offer_values() {
    local name=$1 value=${values[$1]#=}
    local -a choices
    case $name=$value in
    *=DIR | *='<directory>') _filedir -d ;;
    *=FILE | *='<file>' | --output=*) _filedir ;;
    *=*[a-z]'|'*) IFS='|' read -ra choices <<<"$value" ;;
    *)
        mapfile -t choices < <("$libprof" "$command" --list-values 2>/dev/null |
            sed -n "s/^$name=//p")
        ;;
    esac
    _libprof_offer ${choices+"${choices[@]}"}
}

# A profile may have any name, so it is known by its first line.
_libprof_offer_profiles() {
    local name path start mark='# callgrind format'
    local -a names
    _filedir
    names=(${COMPREPLY+"${COMPREPLY[@]}"})
    COMPREPLY=()
    for name in ${names+"${names[@]}"}; do
        path=$name start=
        __expand_tilde_by_ref path
        [[ -f $path && -r $path ]] && LC_ALL=C read -r -d '' -n 32 start <"$path"
        [[ -d $path || $start == *"$mark"* ]] && COMPREPLY+=("$name")
    done
    # Older versions of callgrind write no such line.
    [[ ${COMPREPLY-} ]] || _filedir
}

# Sets `operand` to the usage's name for the word at the cursor, and `last` to the operand before.
_libprof_find_operand() {
    local i place=0 usage=${help%%$'\n'*}
    local -a operands
    for ((i = 2; i < cword; i++)); do
        if [[ ${words[i]} != -?* ]]; then
            last=${words[i]}
            ((++place))
        elif [[ ${values[${long_names[${words[i]}]-${words[i]}}]-} ]]; then
            ((++i))
        fi
    done
    [[ $usage == *'[OPTION]... '* ]] || return
    read -ra operands <<<"${usage#*'[OPTION]... '}"
    ((place < ${#operands[@]})) && last= || place=-1
    operand=${operands[place]}
}

_libprof_offer_operands() {
    local operand='' last=''
    local -a choices
    _libprof_find_operand
    case $operand in
    *FILE* | OLD* | NEW*) _libprof_offer_profiles ;;
    SOURCE*) _filedir ;;
    PID) _pids ;;
    REQUEST)
        if [[ ! $last ]]; then
            _libprof_offer_rows "$help"
        elif [[ $help =~ $'\n  '"$last "([a-z]+\|[a-z|]+) ]]; then
            IFS='|' read -ra choices <<<"${BASH_REMATCH[1]}"
            _libprof_offer "${choices[@]}"
        fi
        ;;
    esac
}

# Hands the profiled program's words to its own completion. Fails if the cursor comes before them.
_libprof_complete_program() {
    local i place rest=$COMP_LINE
    for ((place = 2; place <= cword; place++)); do
        [[ ${words[place]} != -* || ${words[place - 1]} == -- ]] && break
    done
    ((place <= cword)) || return
    # Bash has also split the options at each "=" and ":", so only blanks can be counted.
    for ((i = 0; i < COMP_CWORD && place > 0; i++)); do
        rest=${rest#*"${COMP_WORDS[i]}"}
        [[ $rest == [[:space:]]* ]] && ((place--))
    done
    _command_offset "$i"
    return 0
}

_libprof() {
    local cur prev words cword split libprof=$1 command help
    local -A values=() long_names=()
    _init_completion -s -n : || return
    __expand_tilde_by_ref libprof
    command=${words[1]}

    if ((cword == 1)) || [[ $cword == 2 && $command == help ]]; then
        _libprof_offer_rows "$("$libprof" --help 2>/dev/null)"
        ((cword == 1)) && _libprof_offer help
        [[ $cword == 1 && $cur == -* ]] && _libprof_offer --help --version
        return
    fi
    [[ $command != help ]] && help=$("$libprof" help "$command" 2>/dev/null) || return
    [[ ${help%%$'\n'*} == *' PROGRAM '* ]] && _libprof_complete_program && return

    _libprof_read_options
    prev=${long_names[${prev:-none}]-$prev}
    if [[ ${values[${prev:-none}]-} ]]; then
        _libprof_offer_values "$prev"
    elif $split; then
        [[ $prev == --*-file ]] && _filedir # one of Valgrind's, such as --log-file
    elif [[ $cur == -* ]]; then
        _libprof_offer_options
    else
        _libprof_offer_operands
    fi
    __ltrim_colon_completions "$cur"
}

complete -F _libprof libprof
