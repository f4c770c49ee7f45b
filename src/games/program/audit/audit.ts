import { availableParallelism } from 'node:os';
import { memoize, partition } from 'es-toolkit';
import pLimit from 'p-limit';
import type { Fix } from '../../../api/source.ts';
import type { Dialogue, Outcome } from '../dialogue.ts';
import { departureOf, type Form } from '../fuzz/form.ts';
import { agrees, inputsFor, type Oracle } from '../fuzz/oracle.ts';
import { keyOf, type Sample, scriptOf } from '../fuzz/sample.ts';
import { shrink } from '../fuzz/shrink.ts';
import { formOf, poolsOf } from '../fuzz/survey.ts';
import { variationsOf } from '../fuzz/vary.ts';
import type { Script } from '../script.ts';
import { describeEdit, type Edit } from './edits.ts';
import { type Planter, withPlanter } from './planting.ts';

/** An input that tells an edit from the model. Several edits may share one. */
export interface Killer {
  script: Script;
  dialogue: Dialogue;
  /** How it goes beyond what the scenarios show, as a clause. */
  doubt?: string;
  hidden: boolean;
}

export interface Audit {
  /** How many edits were planted. */
  mistakes: number;
  /** Those that no scenario catches. */
  survivors: { edit: Fix; killer?: Killer; isUnreached: boolean }[];
  /** Commands that the model knows and no scenario gives. */
  untried: string[];
}

interface Hunt {
  oracle: Oracle;
  planter: Planter;
  form: Form;
  /** For an input that has an answer. */
  isFit(sample: Sample): Promise<boolean>;
  answerTo(sample: Sample): Promise<Outcome | undefined>;
}

interface Sighting {
  sample: Sample;
}

/** Nothing for an edit that leaves no program. */
type Fate = 'dies' | 'survives' | undefined;

const SEED = 2;
const BY_INPUT = { getCacheKey: keyOf };
/** Shrinking a killer may take this share of the runs that the search for all of them takes. */
const SHRINK_SHARE = 0.1;
const UNREADABLE = /^(Syntax|Indentation)Error\b/m;

/** Plants each edit in the model, and looks for an input that catches each one that the scenarios miss. */
export function audit(oracle: Oracle): Promise<Audit> {
  return withPlanter(oracle, async (planter) => {
    const fatesOf = (edits: Edit[]): Promise<Fate[]> =>
      pLimit(availableParallelism()).map(edits, (edit) => fateOf(edit, planter, oracle));
    const [allTraps, edits] = partition(planter.edits, ({ kind }) => kind === 'trap');
    const fates = await fatesOf(edits);
    const survivors = edits.filter((_, index) => fates[index] === 'survives');
    const traps = allTraps.filter((trap) => survivors.some((edit) => edit.kind === 'statement' && covers(trap, edit)));
    const unsprung = (await fatesOf(traps)).flatMap((fate, index) =>
      fate === 'survives' ? (traps[index] as Edit) : [],
    );
    const killers = new Map<Edit, Killer>();
    let untried: string[] = [];
    const pools = poolsOf(oracle.examples);
    for (const examples of pools) {
      const form = await formOf(examples, oracle);
      untried = form.untried;
      const open = survivors.filter((edit) => !killers.has(edit) || killers.get(edit)?.doubt);
      if (open.length === 0) continue;
      const found = await oracle.withRetrial((isSound) => {
        const answerTo = memoize(async (sample: Sample) => (await oracle.answer([scriptOf(sample)]))[0], BY_INPUT);
        const isFit = memoize(async (sample: Sample) => isSound(sample, (await answerTo(sample)) as Outcome), BY_INPUT);
        return killersOf(open, inputsFor(oracle.work) / pools.length, { oracle, planter, form, answerTo, isFit });
      });
      for (const [edit, killer] of found) killers.set(edit, killer);
    }
    return {
      mistakes: fates.filter(Boolean).length,
      survivors: survivors.map((edit) => ({
        edit: describeEdit(edit),
        killer: killers.get(edit),
        isUnreached: unsprung.some((trap) => covers(trap, edit)),
      })),
      untried,
    };
  });
}

function covers(outer: Edit, inner: Edit): boolean {
  return outer.file === inner.file && outer.start <= inner.start && inner.end <= outer.end;
}

function fateOf(edit: Edit, planter: Planter, { examples, work }: Oracle): Promise<Fate> {
  return planter.withEdits([edit], async (run) => {
    for (const { script, outcome } of examples) {
      const result = await run(script);
      if (!agrees(work, outcome, result)) return UNREADABLE.test(result.errors) ? undefined : 'dies';
    }
    return 'survives';
  });
}

async function killersOf(edits: Edit[], inputs: number, hunt: Hunt): Promise<Map<Edit, Killer>> {
  const { form, oracle, planter } = hunt;
  const samples = variationsOf(form, SEED, inputs);
  const sightings = await Promise.all(teamsOf(edits, planter).map((team) => firstSightings(team, samples, hunt)));
  const killers = new Map<Edit, Killer>();
  const known = new Map<Sample, Killer>();
  for (const [edit, sighting] of sightings.flat().sort(([a], [b]) => edits.indexOf(a) - edits.indexOf(b))) {
    const firstShowing = (some: Sample[]): Promise<Sighting | undefined> => firstDifference([edit], some, hunt);
    const mayDepart = departureOf(sighting.sample, form) !== undefined;
    const earlier = [...known].flatMap(([sample, { doubt }]) => (doubt && !mayDepart ? [] : sample));
    const { sample } =
      (await firstShowing(earlier)) ?? (await shrink(sighting, form, firstShowing, inputs * SHRINK_SHARE));
    const script = scriptOf(sample);
    const killer = known.get(sample) ?? {
      script,
      dialogue: await oracle.dialogueOf(script),
      doubt: departureOf(sample, form),
      hidden: form.isHidden,
    };
    known.set(sample, killer);
    killers.set(edit, killer);
  }
  return killers;
}

function teamsOf(edits: Edit[], { clash }: Planter): Edit[][] {
  const teams: Edit[][] = [];
  for (const edit of edits) {
    const team = teams.find((members) => !members.some((member) => clash(member, edit)));
    if (team) team.push(edit);
    else teams.push([edit]);
  }
  return teams;
}

/** Most inputs tell none of these edits from the model, so they are tried all at once, and singly only where that differs. */
async function firstSightings(team: Edit[], samples: Sample[], hunt: Hunt): Promise<[Edit, Sighting][]> {
  const sighting = team.length > 0 ? await firstDifference(team, samples, hunt) : undefined;
  if (!sighting) return [];
  const seen: Edit[] = [];
  for (const edit of team)
    if (team.length === 1 || (await firstDifference([edit], [sighting.sample], hunt))) seen.push(edit);
  const rest = team.filter((edit) => !seen.includes(edit));
  // Edits that are harmless alone can differ together, and then they are parted.
  const teams = seen.length > 0 ? [rest] : [0, 1].map((side) => rest.filter((_, index) => index % 2 === side));
  const later = samples.slice(samples.indexOf(sighting.sample) + 1);
  const more = await Promise.all(teams.map((one) => firstSightings(one, later, hunt)));
  return [...seen.map((edit): [Edit, Sighting] => [edit, sighting]), ...more.flat()];
}

async function firstDifference(edits: Edit[], samples: Sample[], hunt: Hunt): Promise<Sighting | undefined> {
  if (samples.length === 0) return undefined;
  return hunt.planter.withEdits(edits, async (run) => {
    for (const sample of samples) {
      const [script, answer] = [scriptOf(sample), await hunt.answerTo(sample)];
      if (answer && !agrees(hunt.oracle.work, answer, await run(script)) && (await hunt.isFit(sample)))
        return { sample };
    }
    return undefined;
  });
}
