/** Tells what a file is from its bytes, since its name may lie. */

const ELF_MACHINES: Record<number, string> = { 3: 'ia32', 40: 'arm', 62: 'x64', 183: 'arm64', 243: 'riscv64' };

const UNUSABLE: [signature: string, description: string][] = [
  ['526172211a07', 'a RAR archive, whatever its name says'],
  ['377abcaf271c', 'a 7z archive, whatever its name says'],
  ['1f8b', 'a gzip archive, whatever its name says'],
  ['fd377a585a00', 'an xz archive, whatever its name says'],
  ['25504446', 'a PDF document'],
  ['4d5a', 'a Windows executable'],
  ['cffaedfe', 'a Mac executable'],
  ['cefaedfe', 'a Mac executable'],
  ['cafebabe', 'a Mac executable'],
];

export function isZip(bytes: Buffer): boolean {
  return /^504b(0304|0506|0708)/.test(bytes.toString('hex', 0, 4));
}

export function isElf(bytes: Buffer): boolean {
  return bytes.toString('latin1', 0, 4) === '\x7fELF';
}

export function isScript(bytes: Buffer): boolean {
  return bytes.toString('latin1', 0, 2) === '#!';
}

/** Completes "It is …" for a file of a known kind that cannot be graded here. */
export function describeUnusable(bytes: Buffer): string | undefined {
  if (bytes.length === 0) return 'an empty file';
  if (isElf(bytes)) return describeUnusableElf(bytes);
  if (bytes.toString('latin1', 257, 262) === 'ustar') return 'a tar archive, whatever its name says';
  const start = bytes.toString('hex', 0, 8);
  return UNUSABLE.find(([signature]) => start.startsWith(signature))?.[1];
}

/** A dynamic executable names its loader in a program header. */
export function isStaticElf(bytes: Buffer): boolean {
  const INTERPRETER = 3;
  return !programHeaderOffsets(bytes).some((offset) => bytes.readUInt32LE(offset) === INTERPRETER);
}

function describeUnusableElf(bytes: Buffer): string | undefined {
  if (bytes.length < 64) return 'a damaged executable';
  const machine = ELF_MACHINES[bytes.readUInt16LE(18)] ?? 'another processor';
  if (process.platform !== 'linux' || machine !== process.arch || bytes[4] !== 2) {
    return `a Linux executable for ${machine}, and this machine is ${process.platform} on ${process.arch}`;
  }
  if (bytes.readUInt16LE(16) === 1) return 'an object file, not a linked program';
  const sectionsEnd = Number(bytes.readBigUInt64LE(40)) + bytes.readUInt16LE(58) * bytes.readUInt16LE(60);
  return sectionsEnd > bytes.length || programHeaderOffsets(bytes).length === 0 ? 'a damaged executable' : undefined;
}

function programHeaderOffsets(bytes: Buffer): number[] {
  const [start, size, count] = [Number(bytes.readBigUInt64LE(32)), bytes.readUInt16LE(54), bytes.readUInt16LE(56)];
  return Array.from({ length: count }, (_, index) => start + index * size).filter(
    (offset) => offset + 4 <= bytes.length,
  );
}
