// Counts down from what the server last said. It never reads the device's date, which anyone can change.
const TICK = 250;

export class Clock extends EventTarget {
  #endsAt;
  #setAt;

  constructor(secondsLeft) {
    super();
    this.set(secondsLeft);
    setInterval(() => this.dispatchEvent(new Event("tick")), TICK);
  }

  set(secondsLeft) {
    this.#setAt = performance.now();
    this.#endsAt = this.#setAt + 1000 * secondsLeft;
  }

  // Milliseconds since the server last told the time.
  get age() {
    return performance.now() - this.#setAt;
  }

  get secondsLeft() {
    return Math.max(0, Math.ceil((this.#endsAt - performance.now()) / 1000));
  }

  toString() {
    return `${Math.floor(this.secondsLeft / 60)}:${String(this.secondsLeft % 60).padStart(2, "0")}`;
  }
}
