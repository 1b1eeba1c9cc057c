#compdef gravelight

_gravelight_completion() {
    local -a response names described
    local type value help files
    response=("${(@f)$(env COMP_WORDS="${words[*]}" COMP_CWORD=$((CURRENT - 1)) \
        _GRAVELIGHT_COMPLETE=zsh_complete ${(Q)words[1]/#\~/$HOME})}")
    for type value help in "${response[@]}"; do
        case $type in
        dir) _path_files -/ ;;
        file) _path_files -f; files=yes ;;
        plain)
            if [[ $help != _ ]]; then
                described+=("$value:$help")
            elif [[ -z $files || ! -e $value ]]; then
                names+=("$value")
            fi
            ;;
        esac
    done
    (( $#described )) && _describe -V gravelight described
    (( $#names )) && compadd -a names
    (( compstate[nmatches] ))
}

if [[ $zsh_eval_context[-1] == loadautofunc ]]; then
    _gravelight_completion "$@"
else
    (( $+functions[compdef] )) || { autoload -Uz compinit && compinit -i }
    compdef _gravelight_completion gravelight
fi
