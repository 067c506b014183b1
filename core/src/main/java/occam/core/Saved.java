package occam.core;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives a record its "type" in a model file. Its components are saved under their own names, which are therefore part
 * of the format. Its constructor checks that they fit together, and the marks below say what each may hold. On a list
 * or a vector, a mark applies to every entry.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Saved {
    /** Returns the type. */
    String value();

    /** A component that is saved under another key than its name. */
    @Retention(RetentionPolicy.RUNTIME)
    @interface Key {
        /** Returns the key. */
        String value();
    }

    /** A list that is left out of the file when it is empty, as it is in every file from before it existed. */
    @Retention(RetentionPolicy.RUNTIME)
    @interface IfAny {}

    /** A flag or an optional component that, when it is set, gives the record another type. */
    @Retention(RetentionPolicy.RUNTIME)
    @interface Variant {
        /** Returns that type. */
        String value();
    }

    /** The number of a feature column, saved as its name. */
    @Retention(RetentionPolicy.RUNTIME)
    @interface Column {}

    /** The number of a role, saved as its name. */
    @Retention(RetentionPolicy.RUNTIME)
    @interface Role {}

    /** A list that is searched by bisection. */
    @Retention(RetentionPolicy.RUNTIME)
    @interface Increasing {}

    /** A matrix with no negative entry on its diagonal. */
    @Retention(RetentionPolicy.RUNTIME)
    @interface Variances {}

    /** A number above 0. */
    @Retention(RetentionPolicy.RUNTIME)
    @interface Positive {
        /** Returns whether it may be infinite, which is saved as null. */
        boolean orInfinite() default false;
    }

    /** A number from 0 to 1. */
    @Retention(RetentionPolicy.RUNTIME)
    @interface Share {
        /** Returns whether it may be as low as −1, as a correlation may. */
        boolean signed() default false;
    }
}
