import { UsageError } from '../../../api/errors.ts';
import type { ProgramAssignment } from '../../program/model.ts';

interface AuditOptions {
  cases: string[];
  filter?: string;
  save?: string;
  format: 'text' | 'json';
  sandbox: boolean;
}

export async function auditProgram(_assignment: ProgramAssignment, _options: AuditOptions): Promise<void> {
  throw new UsageError('a plain program cannot be audited yet');
}
