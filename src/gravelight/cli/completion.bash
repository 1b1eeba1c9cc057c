_gravelight_completion() {
    local IFS=$'\n' type value path response
    response=$(env COMP_WORDS="${COMP_WORDS[*]}" COMP_CWORD="$COMP_CWORD" \
        _GRAVELIGHT_COMPLETE=bash_complete "${1/#\~/$HOME}")
    COMPREPLY=()
    while IFS=, read -r type value; do
        case $type in
        plain) COMPREPLY+=("$value") ;;
        dir) compopt -o dirnames 2>/dev/null ;;
        file)
            # `filenames` quotes what is inserted; `default` deals with ~ and variables.
            compopt -o filenames -o default 2>/dev/null
            while IFS= read -r path; do
                [[ -e $path ]] && COMPREPLY+=("$path")
            done < <(shopt -u failglob; printf '%s\n' "$value"*)
            ;;
        esac
    done <<< "$response"
    return 0
}
complete -F _gravelight_completion gravelight
