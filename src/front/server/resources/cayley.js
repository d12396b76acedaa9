// The cells of a magma's table that are read when a claim's goal is evaluated.

// Gives a set of "row,column". It is empty if the goal is not an equation over ◇.
export function cellsRead({ claim, table, assignment }) {
  const cells = new Set();
  const goal = claim?.split('=>').at(-1) ?? '';
  const tokens = goal.match(/\w+|\S/gu) ?? [];
  if (!assignment || !tokens.every((token) => '()◇='.includes(token) || Object.hasOwn(assignment, token)))
    return cells;

  function operand() {
    const token = tokens.shift();
    if (token !== '(') return assignment[token];
    const value = term();
    tokens.shift();
    return value;
  }

  function term() {
    const left = operand();
    if (tokens[0] !== '◇') return left;
    tokens.shift();
    const right = operand();
    cells.add(`${left},${right}`);
    return table[left][right];
  }

  term();
  tokens.shift();
  term();
  return cells;
}
