// A reading thread that hangs or hoards memory when the body says so.
export default function read({ body }) {
  const order = Buffer.from(body).toString();
  const hoard = [];
  while (order === 'hang' || order === 'hoard') if (order === 'hoard') hoard.push(new Array(100_000).fill(order));
  return { kind: 'not-text' };
}
