export * as pacman from '../../reference/pacman/index.ts';
