// Which part of the graph's plane is on show. Boxes are those of picture/camera.js.

import { boxAround } from "./picture/camera.js";

const [FARTHEST_ZOOM, NEAREST_ZOOM] = [0.02, 500];

export class Viewport {
  /** @param {Vertex[]} vertices */
  constructor(vertices) {
    /** The box around the whole graph. */
    this.home = boxAround(vertices);
    this.camera = this.home;
  }

  /**
   * @param {number[]} box
   * @returns {boolean} whether it is within the limits of zoom, and so was taken
   */
  aim(box) {
    const zoom = this.home[2] / box[2];
    if (zoom < FARTHEST_ZOOM || zoom > NEAREST_ZOOM) return false;
    this.camera = box;
    return true;
  }

  /** @param {Vertex | undefined} vertex */
  bringIntoView(vertex) {
    const [x, y, width, height] = this.camera;
    const reach = Math.max(width, height) * 0.55;
    if (vertex && Math.max(Math.abs(vertex.x - x), Math.abs(vertex.y - y)) > reach) {
      this.camera = [vertex.x, vertex.y, width, height];
    }
  }
}
