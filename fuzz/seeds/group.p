cnf(a, axiom, m(m(X,Y),Z) = m(X,m(Y,Z))).
cnf(b, axiom, m(X,Y) != m(X,Z) | Y = Z). % cancellation
fof(c, axiom, ![X]: (e * X = X & i(X) * X = e)).
fof(g, conjecture, ![X]: ?[Y]: (m(X,Y) = e => 'q r'(X) = X)).
