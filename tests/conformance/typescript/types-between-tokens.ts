// Removing a type never joins two statements, and never ends a line where JavaScript forbids it.
const list = [1, 2] as number[]
;[3].forEach((n: number) => list.push(n))
const first = list[0]!
type Gone = string
(() => console.log('own statement', first))()
const wide = <
  T,
>(value: T): Promise<
  T
> => Promise.resolve(value)
function make() {
  return <T,
  >(value: T) => value
}
if (list.length > 9) type Never = 1;
else console.log('else kept', make()<string>('x'))
class Box<in out T> extends Array<T> implements Iterable<T>, ArrayLike<T> {
  [key: string]: unknown
  static: number
  size = 1
  private ['computed']?(): string { return 'computed' }
  public *items(this: Box<T>, skip?: number) { yield skip }
  get twice(): number { return this.size * 2 }
}
declare module 'elsewhere' { export const x: number }
declare global { var injected: string }
declare enum Ambient { A }
namespace OnlyTypes { export type T = 1 }
function assertText(value: unknown): asserts value is string {}
const box = new Box<number>
const make2 = Array<string>
for (const item of box.items(4) as Iterable<number>) console.log(item, Object.keys(box), box.computed?.(), box.twice)
const ünï: '😀' = '😀', after: Error = new Error
console.log(ünï, after.stack!.split('\n')[1].replace(/.*\.ts/, ''), make2 === Array, assertText.length)
wide<number>(list.length < 4 ? 1 : 2).then(console.log satisfies Function)
