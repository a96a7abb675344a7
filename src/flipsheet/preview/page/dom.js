// Small helpers for the document. Text only ever enters it as text nodes, never as markup.

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => document.getElementById(id);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** One of the page's symbols. */
export function icon(name) {
  const [svg, use] = ["svg", "use"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  use.setAttribute("href", `#${name}`);
  svg.append(use);
  return /** @type {SVGElement} */ (svg);
}

/** Leaves equal text alone, so that neither layout nor a screen reader is disturbed. */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** Shows `text` in an element that is hidden while it has none. */
export function showText(target, text) {
  setText(target, text ?? "");
  target.hidden = !text;
}

/** Gives a canvas one pixel for each of the screen's, and returns its cleared context. */
export function blankContext(canvas, width, height) {
  const [across, down] = [width, height].map((length) => Math.round(length * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down) {
    Object.assign(canvas, { width: across, height: down });
    canvas.style.width = `${across / devicePixelRatio}px`;
    canvas.style.height = `${down / devicePixelRatio}px`;
  }
  const context = canvas.getContext("2d");
  context.resetTransform();
  context.clearRect(0, 0, across, down);
  return context;
}
