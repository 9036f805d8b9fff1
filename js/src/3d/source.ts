/** Another engine's world as a source of geometry. */
import { pointsIn, type Points } from '../arrays.js';
import { Collider, type ColliderSettings } from '../collider.js';
import { requireKey, type Core } from '../core.js';
import * as c from '../generated/c.js';
import { onlyKnown, requireFunction } from '../runtime/arguments.js';
import { guarded } from '../runtime/callbacks.js';
import { invalid } from '../runtime/error.js';
import { arrayOf, beginCall, NULL, type Ptr } from '../runtime/memory.js';
import type { Placement } from '../types.js';
import { poseOf } from './backend.js';
import type { Space3D } from './types.js';

/** A rigid body of the host's. */
export interface SourceBody
  extends Placement, Partial<Omit<ColliderSettings, 'scale' | 'material'>> {
  /** Above 0, and the same for as long as the body lives. */
  id: number;
  /** Where a moving body was a tick ago. */
  previousPose?: c.Pose;
  /** The first `world.tick` on which it was where its last teleport put it. */
  teleportTick?: number;
}

/** A convex piece, placed in its body's frame. Its `id` is unique in the body, and stable. */
export type SourceConvex = Placement & {
  id: number;
  material?: number;
  /** Grows it all round. */ margin?: number;
} & (
    | { type: 'box'; half: c.Vec3 }
    | { type: 'sphere'; radius: number }
    | { type: 'capsule' | 'cylinder' | 'cone'; radius: number; height: number }
    | { type: 'hull'; points: Points; radius?: number }
  );

/** Takes what the host hands back. Each call returns false once no more is wanted. */
export interface Sink {
  /** Starts a body; the pieces that follow are its own. */
  body(body: SourceBody): boolean;
  /** A two-sided triangle in the body's frame. `id` is unique in the body, and stable. */
  triangle(id: number, corners: readonly [c.Vec3, c.Vec3, c.Vec3], material?: number): boolean;
  convex(convex: SourceConvex): boolean;
}

export interface SourceOptions {
  /** Hands to the sink every piece that is in `box`, or passed through it during this tick. */
  gather(box: c.Aabb, sink: Sink): void;
  key?: number;
  userData?: unknown;
}

function sinkOver(open: () => Ptr<'Sink'>): Sink {
  return {
    body(body) {
      requireKey(body.id, 'id');
      const moving = body.previousPose !== undefined;
      return c.sinkBody(open(), c.SourceBody.of({ ...body, pose: poseOf(body), moving }));
    },
    triangle(id, [first, second, third], material = 0) {
      const sink = open();
      return c.sinkTriangle(sink, id, arrayOf(c.Vec3, [first, second, third], 'corners'), material);
    },
    convex(convex) {
      const sink = open();
      const points = convex.type === 'hull' ? pointsIn(convex.points, 'points') : undefined;
      const fields = { ...convex, kind: convex.type, pose: poseOf(convex), points };
      return c.sinkConvex(sink, c.SourceConvex.of(fields));
    },
  };
}

function gatherFrom(options: SourceOptions, box: Ptr<'Aabb'>, given: Ptr<'Sink'>): void {
  let sink = given;
  const open = () => {
    if (sink === NULL) throw invalid('sink', 'may be used only during gather');
    beginCall();
    return sink;
  };
  guarded(() => options.gather(c.Aabb.read(box), sinkOver(open)), undefined);
  sink = NULL;
}

/** To filters and reports a source is one collider. It cannot be moved or configured. */
export class Source extends Collider {
  /** @internal */
  override readonly isSource = true;

  /** @internal */
  constructor(core: Core<Space3D>, options: SourceOptions) {
    onlyKnown(options, ['gather', 'key', 'userData']);
    requireFunction((options as { gather: unknown }).gather, 'gather');
    requireKey(options.key);
    const world = core.edit();
    const id = c.ColliderId.scratch();
    core.handOver({ gather: (_, box, sink) => gatherFrom(options, box, sink) }, (context) => {
      const def = c.SourceDef.of({ context, key: options.key });
      c.jsHookSource(def);
      c.sourceCreate(world, def, id);
    });
    super(core, c.ColliderId.read(id), options.userData);
  }

  /** Reports that a body came, went or moved inside a box. Name a body's whole motion each tick. */
  changed(box: c.AabbInit): void {
    c.sourceChanged(this.core.edit(), this.id, box);
  }
}
