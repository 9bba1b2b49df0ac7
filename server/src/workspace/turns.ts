import { MessageChannel, type MessagePort, receiveMessageOnPort } from 'node:worker_threads'

/** What one of two threads needs to take turns with the other. It can be sent to a worker. */
export interface Seat {
  side: 0 | 1
  port: MessagePort
  /** How many messages each side has sent, and then the first item that neither has claimed. */
  counters: Int32Array
}

const UNCLAIMED = 2

export function twoSeats(): [Seat, Seat] {
  const { port1, port2 } = new MessageChannel()
  const counters = new Int32Array(new SharedArrayBuffer(3 * Int32Array.BYTES_PER_ELEMENT))
  return [
    { side: 0, port: port1, counters },
    { side: 1, port: port2, counters },
  ]
}

/** Two threads go through one list in order. Each item falls to the first that reaches it, which tells the other of it. */
export class Turns<Message> {
  #isAlone = false

  /** `patience` is how many milliseconds of silence mean that the other thread has failed. */
  constructor(
    private readonly seat: Seat,
    private readonly patience: number,
  ) {}

  claims(index: number): boolean {
    return Atomics.compareExchange(this.seat.counters, UNCLAIMED, index, index + 1) === index
  }

  send(message: Message): void {
    const { side, port, counters } = this.seat
    port.postMessage(message)
    Atomics.add(counters, side, 1)
    Atomics.notify(counters, side)
  }

  /** Waits for the next message. Once the other thread has failed, there is none. */
  receive(): Message | undefined {
    const { side, port, counters } = this.seat
    while (!this.#isAlone) {
      const sent = Atomics.load(counters, 1 - side)
      const received = receiveMessageOnPort(port)
      if (received) return received.message as Message
      this.#isAlone = Atomics.wait(counters, 1 - side, sent, this.patience) === 'timed-out'
    }
    return undefined
  }
}
