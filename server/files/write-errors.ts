import { InputError } from '../../core/model/errors';

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'its folder does not exist',
  ENOTDIR: 'a part of its path is not a folder',
  EEXIST: 'a file has that name',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the file system is read-only',
  ENOSPC: 'there is no space left on the device',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'it would pass the limit on file size',
  ELOOP: 'its links form a loop',
  ENAMETOOLONG: 'its name is too long',
};

/** Why the system refused a write. Any other error is ours, and is thrown on. */
export function causeOf(error: unknown): string {
  const { code } = error as NodeJS.ErrnoException;
  if (code === undefined) throw error;
  return CAUSES[code] ?? `the system reports ${code}`;
}

export function cannotWrite(path: string, cause: string): InputError {
  return new InputError(`cannot write ${path}: ${cause}`);
}

/** Does the work, and tells a refusal by the system as an `InputError` about `path`. */
export function writing<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw cannotWrite(path, causeOf(error));
  }
}
