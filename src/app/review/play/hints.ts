import { visibleLine } from '../../../api/visible.ts';
import type { Assignment } from '../../../core/assignment.ts';
import { MOST_YAML_BYTES, YamlFile } from '../../../core/yaml-file.ts';

export function takesHints({ game }: Assignment): boolean {
  return game.hintFields !== undefined;
}

/** What grading would refuse in a hint file with this text, each with its line. */
export function checkHints(text: string, { game }: Assignment): string[] {
  if (!game.hintFields) return [`${game.name} takes no hints`];
  if (Buffer.byteLength(text) > MOST_YAML_BYTES) return ['the hints are over the limit of 1 MB'];
  const file = new TypedYaml('hints', undefined, text);
  if (file.data) file.read(game.hintFields.shape);
  file.parse(game.hintFields);
  return file.problems;
}

/** Text from an editor, which has lines but no path. */
class TypedYaml extends YamlFile {
  override complainAt(offset: number, message: string): void {
    this.problems.push(visibleLine(`line ${this.text.slice(0, offset).split('\n').length}: ${message}`));
  }
}
