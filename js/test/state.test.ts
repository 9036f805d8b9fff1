import assert from 'node:assert/strict';
import { test } from 'node:test';

import { refuses, v, walk, WALL, yard } from './support.js';

const RUN = { wish: v(1, 0, 0.3), jump: true };

test('a world restored into a fresh one replays to the same bits', () => {
  const [first, second] = [yard(), yard()];
  for (const { world } of [first, second]) world.addCollider(WALL);
  walk(first.world, first.hero, RUN, 20);
  assert.notEqual(second.world.hash(), first.world.hash());
  second.world.restore(first.world.save());
  assert.deepEqual(second.hero.position, first.hero.position);
  assert.equal(second.world.tick, 20);
  for (const { world, hero } of [first, second]) walk(world, hero, RUN, 50);
  assert.equal(second.world.hash(), first.world.hash());
});

test('a character rolls back by its fixed part, or by all of it', () => {
  const { world, hero } = yard();
  walk(world, hero, RUN, 10);
  const [state, whole, hash] = [hero.getState(), hero.save(), hero.hash()];
  walk(world, hero, RUN, 30);
  const later = { ...hero.position };
  hero.setState(state);
  walk(world, hero, RUN, 30);
  assert.deepEqual(hero.position, later);
  hero.configure({ gravity: 1 });
  hero.restore(whole);
  assert.equal(hero.settings.gravity, 24);
  assert.equal(hero.hash(), hash);
});

test('damaged data is refused and changes nothing', () => {
  const { world, hero } = yard();
  const [saved, hash] = [world.save(), world.hash()];
  refuses(() => world.restore(saved.subarray(0, -1)), /./, 'corrupt');
  refuses(() => hero.setState(new Uint8Array(3)), /state must have \d+ entries/);
  assert.equal(world.hash(), hash);
});
