// What the tests' scripts assert with.

export function equal(found, wanted) {
  const [left, right] = [found, wanted].map((value) => JSON.stringify(value));
  if (left !== right) throw new Error(`found ${left}, wanted ${right}`);
}

export function near(found, wanted, margin = 0.01) {
  if (!(Math.abs(found - wanted) <= margin)) throw new Error(`found ${found}, wanted about ${wanted}`);
}

/** The name of the error that `action` throws. */
export function thrown(action) {
  try {
    action();
  } catch (error) {
    return error.message.includes("not modelled") ? "not modelled" : error.name;
  }
  return "nothing";
}

export const at = (x, y = 0, z = 0) => ({ x, y, z });
export const health = (entity) => entity.getComponent("health").currentValue;
export const bag = (entity) => entity.getComponent("inventory").container;
