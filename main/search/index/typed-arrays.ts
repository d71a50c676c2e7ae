/** The array itself if it has this length, or else a copy that has it and half as much again. */
export function withCapacity(array: Int32Array<ArrayBuffer>, length: number): Int32Array<ArrayBuffer> {
  if (length <= array.length) return array;
  const larger = new Int32Array(Math.ceil(1.5 * length));
  larger.set(array);
  return larger;
}
