// A chart that is on the page, as a PNG with its caption, titles and legend.

import { h } from "./dom.js";

const PAINT = ["fill", "stroke", "stroke-width", "opacity", "font-size", "font-family"];
const [MARGIN, SHARPNESS] = [16, 2];

/** An image cannot use the page's style sheets, so each shape takes its colours with it. */
async function imageOf(picture) {
  const copy = picture.cloneNode(true);
  const copies = copy.querySelectorAll("*");
  picture.querySelectorAll("*").forEach((shape, i) => {
    const style = getComputedStyle(shape);
    for (const name of PAINT) copies[i].setAttribute(name, style.getPropertyValue(name));
  });
  const place = picture.getBoundingClientRect();
  for (const side of ["width", "height"]) copy.setAttribute(side, place[side] * SHARPNESS);
  const image = h("img", { src: `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}` });
  await image.decode();
  return [image, place];
}

/** Each word goes where the browser put it, so lines break as they do on the page. */
function writeWords(pen, element) {
  const style = getComputedStyle(element);
  Object.assign(pen, { font: `${style.fontSize} ${style.fontFamily}`, fillStyle: style.color, textBaseline: "middle" });
  for (const node of [...element.childNodes].filter((child) => child instanceof Text)) {
    for (const { 0: word, index } of node.data.matchAll(/[^\s-]+-?|-/g)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const { x, y, height } = range.getBoundingClientRect();
      pen.fillText(word, x, y + height / 2);
    }
  }
}

/** The PNG's bytes in base64. */
export async function snapshot(figure) {
  const { x, y, width, height } = figure.getBoundingClientRect();
  const canvas = h("canvas", { width: Math.ceil(width + 2 * MARGIN) * SHARPNESS, height: Math.ceil(height + 2 * MARGIN) * SHARPNESS });
  const pen = canvas.getContext("2d");
  pen.fillStyle = getComputedStyle(figure).getPropertyValue("--card");
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(SHARPNESS, SHARPNESS);
  pen.translate(MARGIN - x, MARGIN - y);
  for (const element of figure.querySelectorAll("figcaption, p, li")) writeWords(pen, element);
  for (const [image, place] of await Promise.all([...figure.querySelectorAll("svg")].map(imageOf))) {
    pen.drawImage(image, place.x, place.y, place.width, place.height);
  }
  return canvas.toDataURL().split(",")[1];
}
