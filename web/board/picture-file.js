// A board on the page as a file that needs no style sheet: SVG, and PNG made from that.
const STYLES = [
  ...['fill', 'fill-opacity', 'opacity', 'color', 'display', 'paint-order', 'text-anchor'],
  ...['stroke', 'stroke-width', 'stroke-opacity', 'stroke-dasharray', 'stroke-linecap', 'stroke-linejoin'],
  ...['font-family', 'font-size', 'font-weight', 'font-style'],
];
const NAMESPACE = 'http://www.w3.org/2000/svg';
const [LINE_HEIGHT, FONT_SIZE, CHARACTERS_A_LINE] = [44, 30, 58];

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function element(tag, attributes, ...children) {
  const made = document.createElementNS(NAMESPACE, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @param {SVGSVGElement} board */
function copyWithStyles(board) {
  const copy = /** @type {Element} */ (board.cloneNode(true));
  const copies = copy.querySelectorAll('*');
  board.querySelectorAll('*').forEach((original, index) => {
    const style = getComputedStyle(original);
    for (const name of STYLES)
      copies[index].setAttribute(
        name,
        style.getPropertyValue(name).replace(/url\("[^#]*(#\w+)"\)/, 'url($1)'),
      );
  });
  return [...copy.children];
}

/**
 * @param {SVGSVGElement} board
 * @param {string[]} caption its sentences
 */
export function boardAsSvg(board, caption) {
  const { x, y, width, height } = board.viewBox.baseVal;
  const lines = caption.flatMap(
    (text) =>
      text.match(new RegExp(`\\S.{0,${CHARACTERS_A_LINE}}(?!\\S)|\\S{1,${CHARACTERS_A_LINE}}`, 'gu')) ?? [],
  );
  const frame = { x, y, width, height: height + LINE_HEIGHT * (lines.length + 0.5) };
  const font = {
    'font-family': 'Georgia, serif',
    'font-size': FONT_SIZE,
    'text-anchor': 'middle',
    fill: '#2c2117',
  };
  const picture = element(
    'svg',
    { viewBox: Object.values(frame).join(' '), width, height: frame.height },
    element('title', {}, caption.join(' ')),
    ...[...document.querySelectorAll('defs')].map((defs) => defs.cloneNode(true)),
    element('rect', { ...frame, fill: '#fbf5e5' }),
    ...copyWithStyles(board),
    ...lines.map((line, index) =>
      element('text', { y: y + height + LINE_HEIGHT * (index + 1), ...font }, line),
    ),
  );
  return new XMLSerializer().serializeToString(picture);
}

/**
 * @param {string} svg
 * @returns {Promise<Blob | null>}
 */
export async function svgAsPng(svg) {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const canvas = Object.assign(document.createElement('canvas'), {
    width: image.width,
    height: image.height,
  });
  canvas.getContext('2d')?.drawImage(image, 0, 0);
  return new Promise((resolve) => canvas.toBlob(resolve));
}
