import { type ReactElement, type SyntheticEvent, useState } from 'react';
import { ROUTING_CAVEAT, type Routing } from '../../../core/model/extensions';
import { useRouting } from '../../api/queries';
import { Card } from '../../ui/card';
import { Loaded } from '../../ui/states';

const MOST_RANKED = 5;

function Verdict({ routing }: { routing: Routing }): ReactElement {
  const { winner, margin, deciding_words, ranking } = routing;
  if (winner === null)
    return (
      <>
        <strong>No winner.</strong>{' '}
        {ranking[0]?.score ? 'The best matches are tied.' : 'No description has a word of this prompt.'}
      </>
    );
  return (
    <>
      <strong>{winner}</strong> wins by a margin of {margin.toFixed(2)}. Words that decided: {deciding_words.join(', ')}
      .
    </>
  );
}

function Ranking({ harnessId, prompt }: { harnessId: string; prompt: string }): ReactElement {
  return (
    <Loaded query={useRouting(harnessId, prompt)} height={80}>
      {(routing) => (
        <>
          <p className="card-body routing-verdict" role="status">
            <Verdict routing={routing} />
          </p>
          <ol aria-label="Ranking">
            {routing.ranking
              .filter(({ score }, place) => score > 0 && place < MOST_RANKED)
              .map(({ agent, score, words }) => (
                <li key={agent} className="list-row">
                  <span className="grow matched">
                    {agent}
                    <span className="matched-words">{words.join(', ')}</span>
                  </span>
                  <span className="match-bar" aria-hidden="true">
                    <span style={{ width: `${score * 100}%` }} />
                  </span>
                  <span className="number">{score.toFixed(2)}</span>
                </li>
              ))}
          </ol>
        </>
      )}
    </Loaded>
  );
}

export function RoutingCard({ harnessId }: { harnessId: string }): ReactElement {
  const [typed, setTyped] = useState('');
  const [prompt, setPrompt] = useState('');

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    setPrompt(typed.trim());
  }

  return (
    <Card title="Try routing">
      <form className="card-body routing-form" onSubmit={submit}>
        <input
          className="input grow"
          aria-label="Prompt"
          placeholder="What a user would ask"
          autoComplete="off"
          required
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <button type="submit" className="button primary">
          Route
        </button>
      </form>
      {prompt && <Ranking harnessId={harnessId} prompt={prompt} />}
      <p className="card-footer">{ROUTING_CAVEAT}</p>
    </Card>
  );
}
