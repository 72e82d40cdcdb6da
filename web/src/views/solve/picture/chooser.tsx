// The ways to give the page a picture, and what is said while it is taken in.

import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

import { intake, refusal, stopReading, takeFile } from "../../../model/intake.js";
import { state } from "../../../model/store.js";
import { Button } from "../../../widgets/controls.js";
import { hasTouch } from "../../../widgets/pen.js";
import { sentence } from "../../../words.js";

function take(file: File | undefined): void {
  if (!file) return;
  void takeFile(file);
  scrollTo(0, 0);
}

/** Takes a file that is dropped or pasted anywhere on the page. */
export function catchFiles(): void {
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (file) event.preventDefault();
    take(file);
  });
  addEventListener("paste", (event) => {
    const { clipboardData: data, target } = event;
    // A spreadsheet copies its cells both as text and as a picture, and a field wants the text.
    const isField = target instanceof Element && target.matches("textarea, [autocomplete]");
    if (!data?.files[0] || (isField && data.types.includes("text/plain"))) return;
    event.preventDefault();
    take(data.files[0]);
  });
}

function FileButton({ text, isCamera }: { text: string; isCamera?: boolean }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button onClick={() => input.current?.click()}>{text}</Button>
      <input
        ref={input}
        hidden
        type="file"
        accept="image/*"
        capture={isCamera ? "environment" : undefined}
        onChange={({ currentTarget }) => {
          take(currentTarget.files?.[0]);
          // Otherwise the same file could not be chosen twice.
          currentTarget.value = "";
        }}
      />
    </>
  );
}

export function Chooser(): JSX.Element {
  const isReading = intake.value !== null;
  const error = refusal.value?.solve === state.value.solve ? refusal.value.error : null;
  const news = useRef<HTMLDivElement>(null);
  useEffect(() => {
    news.current?.scrollIntoView({ block: "nearest" });
  }, [isReading]);
  return (
    <>
      <div class="row">
        <FileButton text="Choose a picture" />
        {hasTouch.value ? (
          <FileButton text="Take a photo" isCamera />
        ) : (
          <span class="help">or paste or drop one</span>
        )}
      </div>
      {isReading && (
        <div ref={news} class="working">
          <span role="status">Reading the picture…</span>
          <Button onClick={stopReading}>Stop</Button>
        </div>
      )}
      {error && (
        <p class="message" role="alert">
          {sentence(error)} The board has not changed.
        </p>
      )}
    </>
  );
}
