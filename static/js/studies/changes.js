// A rater's list of changes. Each is {runs, correct}: a [first, stop) run of words in the source
// and one in the answer. No two changes share a word, and no change is empty on both sides.
export class Changes {
  index = 0;
  side = 1;
  #history = [];

  // `lengths` are the two texts' word counts.
  constructor(rows, lengths) {
    this.list = rows.map(([a, b, c, d, correct]) => ({ runs: [[a, b], [c, d]], correct }));
    this.lengths = lengths;
  }

  get current() {
    return this.list[this.index];
  }

  get rows() {
    return this.list.map(({ runs, correct }) => [...runs.flat(), correct]);
  }

  ownerOf(side, word) {
    return this.list.find(({ runs }) => runs[side][0] <= word && word < runs[side][1]);
  }

  step(by) {
    this.index = Math.max(0, Math.min(this.list.length - 1, this.index + by));
  }

  mark(correct) {
    if (!this.current) return;
    this.#remember();
    this.current.correct = correct;
    this.step(1);
  }

  // Returns whether there is one.
  goToUnmarked() {
    const first = this.list.findIndex(({ correct }) => correct === null);
    if (first >= 0) this.index = first;
    return first >= 0;
  }

  stretch(start, end) {
    const [first, stop] = this.current?.runs[this.side] ?? [];
    this.setRun(first + start, stop + end);
  }

  // To the nearest free place in that direction.
  slide(by) {
    const [first, stop] = this.current?.runs[this.side] ?? [];
    for (let shift = by; first + shift >= 0 && stop + shift <= this.lengths[this.side]; shift += by) {
      if (this.setRun(first + shift, stop + shift)) return;
    }
  }

  setRun(first, stop) {
    const { current, side } = this;
    if (!current || first < 0 || stop < first || stop > this.lengths[side]) return false;
    if (first === stop && isEmpty(current.runs[1 - side])) return false;
    if (this.list.some((other) => other !== current && overlap(other.runs[side], [first, stop]))) return false;
    this.#remember();
    current.runs[side] = [first, stop];
    return true;
  }

  // Takes in the next change, and any other that then lies in the way.
  join() {
    const { current } = this;
    let next = this.list[this.index + 1];
    if (next) this.#remember();
    while (next) {
      current.runs = current.runs.map((run, side) => cover(run, next.runs[side]));
      current.correct = null;
      this.list.splice(this.list.indexOf(next), 1);
      next = this.list.find((other) => other !== current && other.runs.some((run, side) => overlap(run, current.runs[side])));
    }
    this.index = Math.max(0, this.list.indexOf(current));
  }

  // On the first free word after the current change, so that shortening and adding splits a change.
  add() {
    const runs = this.lengths.map((length, side) => {
      const from = this.current?.runs[side][1] ?? 0;
      const free = Array.from({ length }, (_, offset) => (from + offset) % length).find((word) => !this.ownerOf(side, word));
      return free === undefined ? [from, from] : [free, free + 1];
    });
    if (runs.every(isEmpty)) return;
    this.#remember();
    this.list.splice(this.index + 1, 0, { runs, correct: null });
    this.step(1);
  }

  remove() {
    if (!this.current) return;
    this.#remember();
    this.list.splice(this.index, 1);
    this.step(0);
  }

  undo() {
    Object.assign(this, this.#history.pop());
  }

  #remember() {
    this.#history.push(structuredClone({ list: this.list, index: this.index }));
  }
}

const isEmpty = ([first, stop]) => first === stop;
const overlap = (a, b) => Math.max(a[0], b[0]) < Math.min(a[1], b[1]);
const cover = (a, b) => (isEmpty(a) ? b : isEmpty(b) ? a : [Math.min(a[0], b[0]), Math.max(a[1], b[1])]);
