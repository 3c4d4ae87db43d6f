// Barto, Sutton and Anderson's pole on a cart, with the constants and the start states of Gymnasium's CartPole-v1.
import { defaultRng, type Rng } from "seedpath/random";

export type CartPoleState = [position: number, velocity: number, angle: number, angularVelocity: number];

const GRAVITY = 9.8;
const POLE_MASS = 0.1;
const TOTAL_MASS = 1 + POLE_MASS;
const HALF_LENGTH = 0.5;
const FORCE = 10;
const SECONDS_PER_STEP = 0.02;
const MAX_POSITION = 2.4;
const MAX_ANGLE = (12 * 2 * Math.PI) / 360;
const MAX_STEPS = 500;

/** One step of Euler's method. */
function advance([position, velocity, angle, spin]: CartPoleState, force: number): CartPoleState {
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  const push = (force + POLE_MASS * HALF_LENGTH * (spin * spin) * sin) / TOTAL_MASS;
  const spinRate = (GRAVITY * sin - cos * push) / (HALF_LENGTH * (4 / 3 - (POLE_MASS * (cos * cos)) / TOTAL_MASS));
  const acceleration = push - (POLE_MASS * HALF_LENGTH * spinRate * cos) / TOTAL_MASS;
  return [
    position + SECONDS_PER_STEP * velocity,
    velocity + SECONDS_PER_STEP * acceleration,
    angle + SECONDS_PER_STEP * spin,
    spin + SECONDS_PER_STEP * spinRate,
  ];
}

/** Observations are the state itself. Gymnasium rounds its own to float32, as `Math.fround` does. */
export class CartPole {
  #rng: Rng | undefined;
  #state: CartPoleState = [0, 0, 0, 0];
  #steps = 0;

  /** As in Gymnasium, a reset without a seed goes on with the stream that it has. */
  reset({ seed }: { seed?: number } = {}): { observation: CartPoleState } {
    if (seed !== undefined || !this.#rng) this.#rng = defaultRng(seed);
    const rng = this.#rng;
    const draw = (): number => rng.uniform(-0.05, 0.05);
    this.#state = [draw(), draw(), draw(), draw()];
    this.#steps = 0;
    return { observation: [...this.#state] };
  }

  /** 0 pushes the cart left and 1 right. */
  step(action: number): { observation: CartPoleState; reward: number; terminated: boolean; truncated: boolean } {
    if (action !== 0 && action !== 1) throw new RangeError(`The action is ${action}. Pass 0 or 1.`);
    this.#state = advance(this.#state, action === 1 ? FORCE : -FORCE);
    const [position, , angle] = this.#state;
    const terminated = Math.abs(position) > MAX_POSITION || Math.abs(angle) > MAX_ANGLE;
    return { observation: [...this.#state], reward: 1, terminated, truncated: ++this.#steps >= MAX_STEPS };
  }
}
