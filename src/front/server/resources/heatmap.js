// A picture of the implications among `count` laws, which can be zoomed, moved and picked from.

const SIDE = 900;
const MOVES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// `point` and `pick` are given the numbers of a hypothesis and a goal.
export function heatMap(picture, count, point, pick) {
  const canvas = Object.assign(document.createElement('canvas'), { width: SIDE, height: SIDE, tabIndex: 0 });
  canvas.ariaLabel = 'Implications. Arrows move, plus and minus zoom, and Enter decides the pair.';
  const context = canvas.getContext('2d');
  const clamp = (value, most) => Math.max(0, Math.min(value, most));
  let corner = [0, 0]; // these three are in cells
  let span = count;
  let cell = [0, 0];
  let hasDragged = false;

  function draw() {
    corner = corner.map((start) => clamp(start, count - span));
    const pixels = picture.width / count;
    const size = SIDE / span;
    context.imageSmoothingEnabled = size < 1;
    context.drawImage(picture, ...corner.map((start) => start * pixels), span * pixels, span * pixels, 0, 0, SIDE, SIDE);
    context.strokeStyle = '#c99700';
    context.lineWidth = 3;
    context.strokeRect(...cell.map((at, axis) => (at - corner[axis]) * size), size, size);
    point(cell[1] + 1, cell[0] + 1);
  }

  function zoom(factor) {
    const wanted = Math.min(count, Math.max(8, span * factor));
    corner = corner.map((start, axis) => cell[axis] + 0.5 - ((cell[axis] + 0.5 - start) * wanted) / span);
    span = wanted;
  }

  function follow(event) {
    const cells = span / canvas.clientWidth;
    if (event.buttons && (event.movementX || event.movementY)) {
      corner = [corner[0] - event.movementX * cells, corner[1] - event.movementY * cells];
      hasDragged = true;
    }
    cell = [event.offsetX, event.offsetY].map((at, axis) => clamp(Math.floor(corner[axis] + at * cells), count - 1));
    draw();
  }

  canvas.onpointermove = follow;
  canvas.onpointerdown = (event) => {
    follow(event);
    hasDragged = false;
  };
  canvas.onclick = () => hasDragged || pick(cell[1] + 1, cell[0] + 1);
  canvas.onwheel = (event) => {
    event.preventDefault();
    zoom(event.deltaY > 0 ? 1.25 : 0.8);
    draw();
  };
  canvas.onkeydown = (event) => {
    if (event.key in MOVES) {
      cell = cell.map((at, axis) => clamp(at + MOVES[event.key][axis] * Math.ceil(span / 50), count - 1));
      corner = corner.map((start, axis) => Math.min(cell[axis], Math.max(start, cell[axis] + 1 - span)));
    } else if ('+=-'.includes(event.key)) {
      zoom(event.key === '-' ? 2 : 0.5);
    } else {
      return void (event.key === 'Enter' && pick(cell[1] + 1, cell[0] + 1));
    }
    event.preventDefault();
    draw();
  };
  draw();
  return canvas;
}
