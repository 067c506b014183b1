package occam.pipeline.model;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.AbstractCollection;
import java.util.Iterator;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds a model's parts, and travels as their saved text. Kryo cannot rebuild records and ignores Java's serialization
 * hooks, but it copies a collection by its iterator and {@link #add}. So this is a collection of one text.
 */
final class ModelParcel extends AbstractCollection<String> implements Serializable {
    private static final long serialVersionUID = 1L;

    private transient volatile Model.@Nullable Parts parts;

    /** Makes an empty parcel, for a serialization library alone. */
    ModelParcel() {}

    ModelParcel(Model.Parts parts) {
        this.parts = parts;
    }

    Model.Parts parts() {
        return Objects.requireNonNull(parts);
    }

    @Override
    public int size() {
        return parts == null ? 0 : 1;
    }

    @Override
    public Iterator<String> iterator() {
        return Stream.ofNullable(parts).map(held -> Model.of(held).toJson()).iterator();
    }

    @Override
    public boolean add(String json) {
        parts = Model.fromJson(json).parts();
        return true;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        out.writeObject(iterator().next());
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        add((String) in.readObject());
    }
}
