package khora.bench.peers;

import khora.bench.peers.ObjectComponents.Part;
import khora.bench.peers.ObjectComponents.Single;

/** The components of {@link Gameplay} besides position and velocity, for artemis-odb. */
public final class GameplayObjects {
    private GameplayObjects() {}

    public static final class Health extends Part {
        int points;
        int most;

        public Health() {}
    }

    public static final class Mind extends Part {
        int state;
        float timer;
        float aggression;

        public Mind() {}
    }

    public static final class Look extends Part {
        int sprite;
        float scale;
        float angle;
        int tint;

        public Look() {}
    }

    public static final class Target extends Part {
        int entity;

        public Target() {}
    }

    public static final class Title extends Part {
        String text = "";

        public Title() {}
    }

    public static final class Burning extends Single {

        public Burning() {}
    }

    public static final class Frozen extends Single {

        public Frozen() {}
    }

    public static final class Poisoned extends Single {

        public Poisoned() {}
    }

    public static final class Stunned extends Single {

        public Stunned() {}
    }

    public static final class Slowed extends Single {

        public Slowed() {}
    }

    public static final class Hasted extends Single {

        public Hasted() {}
    }
}
