export type { Played, PlayRequest } from '../../../api/played.ts';
