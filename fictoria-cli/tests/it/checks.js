// What scenario scripts in tests assert with.

export function assert(truth, why = "an assertion failed") {
  if (!truth) throw new Error(why);
}

export function equal(found, wanted, why = "values differ") {
  const [left, right] = [found, wanted].map((value) => JSON.stringify(value));
  assert(left === right, `${why}: found ${left}, wanted ${right}`);
}

export function waiter(sim) {
  return async (test, mostTicks = 200) => {
    for (let tick = 0; tick <= mostTicks; tick++) {
      const result = test();
      if (result) return result;
      await sim.wait(1);
    }
    throw new Error(`still not so after ${mostTicks} ticks: ${test}`);
  };
}
