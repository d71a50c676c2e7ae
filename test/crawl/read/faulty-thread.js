// A reading thread that hangs, hoards memory or crashes when the body says so.
export default function read({ body }) {
  const order = Buffer.from(body).toString();
  if (order === 'crash') return new Promise(() => void Promise.reject(new Error('stray rejection')));
  const hoard = [];
  while (order === 'hang' || order === 'hoard') if (order === 'hoard') hoard.push(new Array(100_000).fill(order));
  return { kind: 'not-text' };
}
