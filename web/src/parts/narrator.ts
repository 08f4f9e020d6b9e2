// Says a caption aloud, or waits for as long as it takes to read.

import { useEffect, useState } from "preact/hooks";

const LETTERS_A_SECOND = 15;

/** The silence after a caption, in milliseconds. */
const BREATH = 600;

export function readingTime(text: string): number {
  return (1000 * text.length) / LETTERS_A_SECOND;
}

/** An English voice that runs on this device. Any other would send the text over the network. */
export function useVoice(): SpeechSynthesisVoice | undefined {
  const [voice, setVoice] = useState<SpeechSynthesisVoice>();
  useEffect(() => {
    if (!("speechSynthesis" in window)) return;
    const pick = (): void => {
      const own = speechSynthesis
        .getVoices()
        .filter((it) => it.localService && it.lang.startsWith("en"));
      setVoice(own.find((it) => it.default) ?? own[0]);
    };
    speechSynthesis.onvoiceschanged = pick;
    pick();
  }, []);
  return voice;
}

/** Calls `onEnd` when the caption is over. Returns a way to break it off. */
export function narrate(
  text: string,
  voice: SpeechSynthesisVoice | undefined,
  onEnd: () => void,
): () => void {
  let timer: number | undefined;
  const endIn = (milliseconds: number): void => {
    timer = setTimeout(onEnd, milliseconds + BREATH);
  };
  if (!voice) {
    endIn(readingTime(text));
    return (): void => clearTimeout(timer);
  }
  const utterance = new SpeechSynthesisUtterance(text);
  Object.assign(utterance, {
    voice,
    onend: () => endIn(0),
    onerror: () => endIn(readingTime(text)),
  });
  speechSynthesis.speak(utterance);
  return (): void => {
    Object.assign(utterance, { onend: null, onerror: null });
    speechSynthesis.cancel();
    clearTimeout(timer);
  };
}
