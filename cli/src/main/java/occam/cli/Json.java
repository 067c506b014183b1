package occam.cli;

import java.util.List;
import java.util.function.IntFunction;
import occam.pipeline.format.JsonOut;
import org.jspecify.annotations.Nullable;

/** What {@code --json} prints. */
final class Json extends JsonOut {
    /** Returns the object that has {@code value(i)} under the name at position i. */
    static Json byName(List<String> names, IntFunction<?> value) {
        Json object = new Json();
        for (int i = 0; i < names.size(); i++) {
            object.put(names.get(i), value.apply(i));
        }
        return object;
    }

    @Override
    public Json put(String key, @Nullable Object value) {
        super.put(key, value);
        return this;
    }
}
