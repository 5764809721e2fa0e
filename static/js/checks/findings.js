// What is known of an essay's likely mistakes. A finding belongs to the exact words of its
// sentence: once they change, it is gone, and if they come back, so does it.
import { fromCodePoints, moved } from "../editor/spans.js";

export class Findings {
  // The text in which the sentences lie.
  text = "";
  // The places that the writer has chosen to ignore.
  ignored = new Set();
  // Each is {start, end, words}.
  #sentences = [];
  #wordsByKey = new Map();
  // {full, marks} by a sentence's words, with offsets counted within it.
  #found = new Map();
  #held = null;

  // The server's division of `text`: {start, end, key} in code points.
  divide(text, sentences) {
    this.text = text;
    this.#sentences = fromCodePoints(text, sentences).map((span) => ({ ...span, words: text.slice(span.start, span.end) }));
    this.#wordsByKey = new Map(sentences.map(({ key }, index) => [key, this.#sentences[index].words]));
  }

  take(results) {
    for (const { key, full, marks } of results) {
      const words = this.#wordsByKey.get(key);
      if (words === undefined || (!full && this.#found.get(words)?.full)) continue;
      const spans = fromCodePoints(words, marks);
      this.#found.set(words, { full, marks: marks.map((mark, index) => ({ ...mark, ...spans[index] })) });
    }
  }

  follow(text) {
    // Typing after a full stop leaves the sentence as it is.
    const inner = this.#sentences.map((each) => ({ ...each, end: each.end - /[.!?]$/.test(each.words) }));
    const kept = moved(inner, this.text, text).filter(Boolean);
    this.#sentences = kept.map((each) => ({ ...each, end: each.start + each.words.length }));
    this.text = text;
  }

  // In order. Each has its `sentence`, and offsets that count in the whole text.
  get marks() {
    return this.#sentences.flatMap((sentence) =>
      (this.#findingOf(sentence.words)?.marks ?? [])
        .filter(({ place }) => !this.ignored.has(place))
        .map((mark) => ({ ...shifted(mark, sentence.start), sentence })),
    );
  }

  // While the writer reads one of a sentence's marks, later results for it wait. Null ends that.
  hold(mark) {
    const words = mark?.sentence.words;
    this.#held = mark && { words, finding: this.#findingOf(words) };
  }

  // A mark's correction is about to be made. The others in its sentence were found to go with it.
  mend(mark) {
    const { sentence, replacement } = mark;
    const growth = replacement.length - (mark.end - mark.start);
    const { full, marks } = this.#findingOf(sentence.words);
    const own = mark.start - sentence.start;
    const others = marks.filter(({ start }) => start !== own).map((each) => shifted(each, each.start > own ? growth : 0));
    this.text = this.text.slice(0, mark.start) + replacement + this.text.slice(mark.end);
    const words = this.text.slice(sentence.start, sentence.end + growth);
    if (!this.#found.has(words)) this.#found.set(words, { full, marks: others });
    this.#sentences = this.#sentences.map((each) => {
      if (each.start === sentence.start) return { start: each.start, end: each.end + growth, words };
      return shifted(each, each.start > sentence.start ? growth : 0);
    });
  }

  #findingOf(words) {
    return this.#held?.words === words ? this.#held.finding : this.#found.get(words);
  }
}

function shifted(span, by) {
  return { ...span, start: span.start + by, end: span.end + by };
}
