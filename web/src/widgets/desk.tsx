// The state of a view's jobs: progress, a button to stop them, and the command to turn to.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import type { Job } from "../library/jobs.js";
import type { Failure } from "../library/protocol.js";
import { sentence } from "../words.js";
import { Button, Copy } from "./controls.js";
import { Signposted } from "./headline.js";

const SLOW_MS = 5000;

interface Props {
  jobs: Job[];
  doing: string;
  /** By default, that of the last job that is not done. */
  command?: string;
  onStop?: () => void;
}

export function Desk({ jobs, doing, onStop, ...props }: Props): JSX.Element | null {
  const open = jobs.findLast((job) => job.command && job.status !== "done");
  const command = props.command ?? open?.command ?? "";
  const [running, stopped] = ["running", "stopped"].map((status) =>
    jobs.filter((job) => job.status === status),
  ) as [Job[], Job[]];
  const [failure, isRunning] = [jobs.find((job) => job.failure)?.failure, running.length > 0];
  const [isSlow, setSlow] = useState(false);
  const [isDismissed, setDismissed] = useState(false);
  useEffect(() => {
    setDismissed(false);
    setSlow(false);
    const timer = setTimeout(() => setSlow(isRunning), SLOW_MS);
    return () => clearTimeout(timer);
  }, [isRunning, command]);

  if (failure && !isRunning) {
    return (
      <Signposted text="Cannot be done">
        <Refusal {...failure} command={command} />
      </Signposted>
    );
  }
  if (!isRunning && (stopped.length === 0 || isDismissed)) return null;
  function toggle(): void {
    for (const job of isRunning ? running : stopped) job[isRunning ? "stop" : "start"]();
    if (isRunning) onStop?.();
  }
  return (
    <div class="stack desk">
      <div class="working">
        <span role="status">{isRunning ? `${doing}…` : "Stopped, so this is incomplete."}</span>
        {isRunning && <progress aria-label="Progress" value={running.at(-1)?.share} />}
        <Button onClick={toggle}>{isRunning ? "Stop" : "Start again"}</Button>
        {!isRunning && <Button onClick={() => setDismissed(true)}>Close</Button>}
      </div>
      {(isSlow || !isRunning) && (
        <details>
          <summary>The command line is faster</summary>
          <Command command={command} />
        </details>
      )}
    </div>
  );
}

export function Refusal({ error, tooLarge, command }: Failure & { command?: string }): JSX.Element {
  const [cause = "", ...more] = error.split("\n\n");
  return (
    <div class="message stack" role="alert">
      <p>
        {tooLarge ? `Too large for a browser: ${error}. Use the command line:` : sentence(cause)}
      </p>
      {more.map((text) => (
        <Rival key={text} text={text} />
      ))}
      {tooLarge && command && <Command command={command} />}
    </div>
  );
}

/** A sentence about one way to read a board, with its picture on the lines below. */
function Rival({ text }: { text: string }): JSX.Element {
  const [words, ...picture] = text.split("\n");
  return (
    <div>
      <p>{words}</p>
      {picture.length > 0 && <pre tabIndex={0}>{picture.join("\n")}</pre>}
    </div>
  );
}

export function Command({ command }: { command: string }): JSX.Element {
  return (
    <div class="stack command">
      <pre tabIndex={0}>{command}</pre>
      <Copy text={() => command}>Copy the command</Copy>
    </div>
  );
}
