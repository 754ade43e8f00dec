# Bash completion for libprof.
# `libprof --complete WORD...` says what belongs at the cursor, so this script knows no command or
# option. The functions share the variables of _libprof.
# shellcheck shell=bash

_libprof_offer_words() {
    local word
    for word; do
        [[ $word == "$cur"* ]] && COMPREPLY+=("$word")
    done
    [[ ${COMPREPLY-} == *= ]] && compopt -o nospace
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

# Hands the profiled program's words to its own completion. $1 of them come before the cursor.
_libprof_complete_program() {
    local i place=$((cword - $1)) rest=$COMP_LINE
    # Bash has also split the options at each "=" and ":", so only blanks can be counted.
    for ((i = 0; i < COMP_CWORD && place > 0; i++)); do
        rest=${rest#*"${COMP_WORDS[i]}"}
        [[ $rest == [[:space:]]* ]] && ((place--))
    done
    _command_offset "$i"
}

_libprof() {
    # shellcheck disable=SC2034 # _init_completion sets them all
    local cur prev words cword split libprof=$1 unfinished
    local -a answer
    _init_completion -s -n : || return
    __expand_tilde_by_ref libprof
    unfinished=$cur
    $split && unfinished=$prev=$cur

    mapfile -t answer < <("$libprof" --complete "${words[@]:1:cword-1}" "$unfinished" 2>/dev/null)
    case ${answer-} in
    words) _libprof_offer_words "${answer[@]:1}" ;;
    files) _filedir ;;
    directories) _filedir -d ;;
    profiles) _libprof_offer_profiles ;;
    pids) _pids ;;
    program*)
        _libprof_complete_program "${answer[0]#program }"
        return
        ;;
    esac
    __ltrim_colon_completions "$cur"
}

complete -F _libprof libprof
