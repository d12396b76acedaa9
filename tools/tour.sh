# What the demonstrations share. `$book` names a book, which is kept in the build folder.
lawbook=${LAWBOOK:-build/lawbook}
LAWBOOK_HOME=$(dirname "$lawbook")/$book-book
export LAWBOOK_HOME

say() {
  printf '\n# %s\n' "$1"
}

# Prints a command as a person would type it, and runs it.
show() {
  printf '$ lawbook'
  for word in "$@"; do
    case $word in
    *[!A-Za-z0-9_./=-]*) printf " '%s'" "$word" ;;
    *) printf ' %s' "$word" ;;
    esac
  done
  echo
  "$lawbook" "$@"
}
