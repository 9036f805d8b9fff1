// Serves a Bullet world to Amble, which then holds no copy of it.
#ifndef EXAMPLES_BULLET_SOURCE_H
#define EXAMPLES_BULLET_SOURCE_H

#include <unordered_map>

#include <amble/amble.h>
#include <btBulletDynamicsCommon.h>

// Throws a failure's message.
void check(amble_status status);

class BulletSource {
  public:
    BulletSource(btDynamicsWorld &host, amble_world *ambleWorld);
    ~BulletSource();
    BulletSource(const BulletSource &) = delete;
    BulletSource &operator=(const BulletSource &) = delete;

    // Use these in place of addRigidBody and removeRigidBody. A shape that cannot be served throws.
    void add(btRigidBody &body);
    void remove(btRigidBody &body);

    // Call once a tick, after Bullet has stepped: reports the bodies that have moved.
    void publishMotion();

    // Hands a character's pushes and weight to the bodies that they act on.
    static void applyImpulses(const amble_move_result &move, amble_vec3 up);

  private:
    // Bullet knows where a body is, but not where it was a tick ago.
    struct Track {
        amble_source_body body;
        btVector3 min, max; // where it is now
    };

    static void gather(void *context, amble_aabb box, amble_sink *sink);
    void reportChange(const btVector3 &min, const btVector3 &max);

    btDynamicsWorld &physics;
    amble_world *world;
    amble_collider_id source{};
    std::unordered_map<const btCollisionObject *, Track> tracks;
    uint64_t lastId = 0;
    btScalar longestTravel = 0; // of any point of any body, on this tick
};

#endif
