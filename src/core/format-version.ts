import * as z from 'zod';

export const FORMAT_VERSION_FIELD = z.literal(1, 'this version of grade reads format 1').optional();
