// Why nothing has to be freed. The garbage collector cannot see WebAssembly's memory, and tells of no dropped object while
// a loop runs. So only the native objects that were used last are kept, and any other is made again if it is needed.
import { afterCrash, call } from "./instance.js";

interface Native {
  free(): void;
  cells(): number;
}

interface Slot<T> {
  native: T | null;
  bytes: number;
}

/** Guesses at what an object holds, with the tables that its searches build. */
const BYTES_OF_ANY = 2 ** 15;
const BYTES_PER_CELL = 32;
const MOST_BYTES = 2 ** 28;
/** So many are kept however large they are. */
const FEWEST_KEPT = 4;

/** The one that was used longest ago comes first. */
const slots = new Set<Slot<Native>>();
let keptBytes = 0;

function forget(slot: Slot<Native>): void {
  if (slots.delete(slot)) keptBytes -= slot.bytes;
}

function makeRoom(): void {
  for (const slot of slots) {
    if (keptBytes <= MOST_BYTES || slots.size <= FEWEST_KEPT) return;
    forget(slot);
    slot.native?.free();
    slot.native = null;
  }
}

afterCrash.push(() => {
  for (const slot of slots) {
    forget(slot);
    slot.native = null;
  }
});

/** A native object, and the way to make it again as it is now. */
export class Kept<T extends Native> {
  readonly #slot: Slot<T> = { native: null, bytes: 0 };
  readonly #make: () => T;
  readonly #sourceBytes: number;

  /** `first` is what `make` would give. `sourceBytes` is the size of the files that it holds. */
  constructor(make: () => T, sourceBytes = 0, first: T = call(make)) {
    this.#make = make;
    this.#sourceBytes = sourceBytes;
    this.#keep(first);
  }

  use<Result>(work: (native: T) => Result): Result {
    const native = this.#slot.native ?? call(this.#make);
    try {
      this.#keep(native);
      return call(() => work(native));
    } finally {
      // The work may have read a map.
      if (this.#slot.native) this.#keep(native);
    }
  }

  #keep(native: T): void {
    const slot = this.#slot;
    forget(slot);
    slot.native = native;
    slot.bytes = BYTES_OF_ANY + this.#sourceBytes + BYTES_PER_CELL * native.cells();
    slots.add(slot);
    keptBytes += slot.bytes;
    makeRoom();
  }
}
