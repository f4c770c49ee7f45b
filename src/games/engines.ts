export * as maze from '../../reference/maze/index.ts';
export * as pacman from '../../reference/pacman/index.ts';
