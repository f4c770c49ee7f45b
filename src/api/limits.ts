/** What a process may use. docs/sandbox.md says how each is counted. */
export interface ProcessLimits {
  cpuSeconds: number;
  idleSeconds: number;
  wallSeconds: number;
  memoryMb: number;
  outputKb: number;
  fileMb: number;
  scratchMb: number;
  processes: number;
}

export interface UnpackLimits {
  sizeMb: number;
  files: number;
}

export interface Limits {
  run: ProcessLimits;
  build: ProcessLimits;
  unpack: UnpackLimits;
}

export type LimitName = 'cpu' | 'idle' | 'wall' | 'memory' | 'processes' | 'output' | 'file';
