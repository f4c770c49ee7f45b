/** What students see in place of a hidden scenario's name. They count from 1. */
export function hiddenName(number: number): string {
  return `hidden/${number}`;
}
