#!/bin/sh
# A short tour, in a book of its own. Run it again, and every answer comes from memory.
set -eu
book=demo
. "$(dirname "$0")/tour.sh"

say "A proof, as a chain of equations."
show decide 'x = y*(x*y)' 'x = (y*x)*y'
say "A countermodel: commutative, but not associative."
show decide 'x*y = y*x' 'x*(y*z) = (x*y)*z'
say "Any signature: a group in which every element is its own inverse is commutative."
show decide '(x*y)*z = x*(y*z)' '1*x = x' 'x*x = 1' 'x*y = y*x'
say "An implication that only an infinite magma refutes."
show decide E1648 E206
say "A batch."
show decide examples/laws/problems.txt --brief
say "The first question again, mirrored and renamed. The book knows."
show decide '(b*a)*b = a' 'a = b*(a*b)' --brief
say "Every implication among the 410 laws with up to three operations."
show map --order 3
say "Each answer is signed, and anyone can check it again."
show export 'E14 => E29' "$LAWBOOK_HOME/demo.proof"
show verify "$LAWBOOK_HOME/demo.proof"
show check "$LAWBOOK_HOME/demo.proof"
