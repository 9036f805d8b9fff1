/** Reads owners, surfaces and hits out of C. Each reader fills an object that may be reused. */
import type { At } from './backend.js';
import type { Core } from './core.js';
import * as c from './generated/c.js';
import type { Ptr } from './runtime/memory.js';
import type { Contact, Ground, Hit, Owner, Push, Space, Surface } from './types.js';

const ownerId = { index: 0, generation: 0 };

function living<Handle extends { id: c.ColliderId }>(
  handles: Map<number, Handle>,
  id: c.ColliderId,
): Handle | undefined {
  const handle = handles.get(id.index);
  return handle?.id.generation === id.generation ? handle : undefined;
}

function fillOwner<S extends Space>(core: Core<S>, at: Ptr<'Owner'>, out: Owner<S>): void {
  const { collider, character, key, body } = c.Owner.get;
  out.collider = living(core.colliders, c.ColliderId.readInto(collider(at), ownerId));
  out.character = living(core.characters, c.CharacterId.readInto(character(at), ownerId));
  // Reading 64 bits makes a bigint, which is garbage, so the handles answer where they can.
  const handle = out.collider ?? out.character;
  out.key = handle?.key ?? Number(key(at));
  out.body = handle && !out.collider?.isSource ? 0 : Number(body(at));
}

const blankOwner = () => ({ collider: undefined, character: undefined, key: 0, body: 0 });

export function readOwner<S extends Space>(core: Core<S>, at: Ptr<'Owner'>): Owner<S> {
  const owner = blankOwner();
  fillOwner(core, at, owner);
  return owner;
}

function blankSurface<S extends Space>({ backend }: Core<S>): Surface<S> {
  return {
    ...blankOwner(),
    point: backend.uniform(0),
    normal: backend.uniform(0),
    material: 0,
    role: 'solid',
    child: 0,
    ...backend.blankPart(),
  };
}

function fillSurface<S extends Space>(core: Core<S>, at: At<S, 'Surface'>, out: Surface<S>): void {
  const { get } = core.backend.Surface;
  fillOwner(core, get.owner(at), out);
  out.material = get.material(at);
  out.role = c.Role.name(get.role(at));
  out.child = get.child(at);
  core.backend.readPart(at, out);
}

export const blankHit = <S extends Space>(core: Core<S>): Hit<S> => ({
  distance: 0,
  startedInside: false,
  ...blankSurface(core),
});

export function fillHit<S extends Space>(core: Core<S>, at: At<S, 'Hit'>, out: Hit<S>): Hit<S> {
  const { Hit, Vector } = core.backend;
  fillSurface(core, Hit.get.surface(at), out);
  Vector.readInto(Hit.get.point(at), out.point);
  Vector.readInto(Hit.get.normal(at), out.normal);
  out.distance = Hit.get.distance(at);
  out.startedInside = Hit.get.startedInside(at);
  return out;
}

export function hitOrNull<S extends Space>(core: Core<S>, at: At<S, 'Hit'>, out?: Hit<S>) {
  return core.backend.Hit.get.hit(at) ? fillHit(core, at, out ?? blankHit(core)) : null;
}

export const blankGround = <S extends Space>(core: Core<S>): Ground<S> => ({
  velocity: core.backend.uniform(0),
  ...blankSurface(core),
});

export function fillGround<S extends Space>(core: Core<S>, at: At<S, 'Ground'>, out: Ground<S>) {
  const { Ground, Vector } = core.backend;
  fillSurface(core, Ground.get.surface(at), out);
  Vector.readInto(Ground.get.point(at), out.point);
  Vector.readInto(Ground.get.normal(at), out.normal);
  Vector.readInto(Ground.get.velocity(at), out.velocity);
  return out;
}

export function readContact<S extends Space>(core: Core<S>, at: At<S, 'Contact'>): Contact<S> {
  const { Contact, Vector } = core.backend;
  const contact: Contact<S> = { kind: Contact.get.kind(at), ...blankSurface(core) };
  fillSurface(core, Contact.get.surface(at), contact);
  Vector.readInto(Contact.get.point(at), contact.point);
  Vector.readInto(Contact.get.normal(at), contact.normal);
  return contact;
}

export function readPush<S extends Space>(core: Core<S>, at: At<S, 'Push'>): Push<S> {
  const { backend } = core;
  const { Push, Vector } = backend;
  return {
    ...readOwner(core, Push.get.owner(at)),
    point: Vector.readInto(Push.get.point(at), backend.uniform(0)),
    displacement: Vector.readInto(Push.get.displacement(at), backend.uniform(0)),
    impulse: Vector.readInto(Push.get.impulse(at), backend.uniform(0)),
  };
}
