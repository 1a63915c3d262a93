# shellcheck shell=bash
# Completes litboard's commands and options from its own help. Anything else is a file name.

_litboard() {
    local program=${1/#\~\//$HOME/} word=$2 option=$3 words

    # Bash splits --format=json into three words.
    if [[ $option == = ]]; then option=${COMP_WORDS[COMP_CWORD - 2]}; fi
    if [[ $word == = ]]; then word=; fi

    if ((COMP_CWORD == 1)); then
        words="--help --version $("$program" --help 2>/dev/null |
            sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')"
    elif [[ $word == -* ]]; then
        words=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null |
            sed -nE 's/^  (-[a-z], )?(--[a-z-]+).*/\2/p')
    else
        case $option in
        --format) words="text json csv markdown" ;;
        --color) words="auto always never" ;;
        --mode) words="full build-only run-only" ;;
        --lane-by) words="dir file" ;;
        --fail-on) words="error warning never" ;;
        *) words= ;;
        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _litboard litboard
