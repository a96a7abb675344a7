// Numbers as the page words them.

export const number = (value) => String(Number(value.toFixed(2)));

export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const duration = (milliseconds) =>
  milliseconds < 10_000
    ? `${Number(milliseconds.toFixed(1))} ms`
    : `${Number((milliseconds / 1000).toFixed(3))} s`;

export const point = ([x, y]) => `${number(x)}, ${number(y)}`;

export const size = ([width, height]) => `${number(width)} × ${number(height)}`;

export const rectangle = (box) => `${size(box.slice(2))} at ${point(box)}`;
