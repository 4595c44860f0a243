import './add-folder.css';
import { type ReactElement, type SyntheticEvent, useState } from 'react';
import { useAddFolder } from '../api/mutations';
import { Icon } from './icon';
import { Failure } from './states';

export function AddFolder(): ReactElement {
  const [path, setPath] = useState('');
  const add = useAddFolder();

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    add.mutate(path.trim(), { onSuccess: () => setPath('') });
  }

  return (
    <form className="add-folder" onSubmit={submit}>
      <input
        className="input mono"
        aria-label="Folder to add"
        aria-invalid={add.isError}
        placeholder="/path/to/projects"
        required
        spellCheck={false}
        value={path}
        onChange={({ target }) => {
          setPath(target.value);
          add.reset();
        }}
      />
      <button type="submit" className="button primary" disabled={add.isPending}>
        <Icon name="plus" size={14} /> Add folder
      </button>
      <Failure error={add.error} />
    </form>
  );
}
