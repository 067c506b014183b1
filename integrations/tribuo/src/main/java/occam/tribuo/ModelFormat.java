package occam.tribuo;

import com.google.protobuf.Any;
import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnknownFieldSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import occam.core.InvalidInputException;
import occam.pipeline.model.Model;
import org.tribuo.ImmutableOutputInfo;
import org.tribuo.Output;
import org.tribuo.impl.ModelDataCarrier;
import org.tribuo.protos.core.ModelDataProto;
import org.tribuo.protos.core.ModelProto;
import org.tribuo.provenance.ModelProvenance;

/**
 * The saved form of an {@link OccamModel} or, with one unnamed dimension, an {@link OccamLabelModel},
 * which is simple enough to need no generated code:
 *
 * <pre>
 * message OccamModelProto {
 *   tribuo.core.ModelDataProto metadata = 1;
 *   repeated string dimensions = 2;
 *   repeated string models = 3;  // Occam's JSON, one for each dimension
 *   bool strict = 4;
 * }
 * </pre>
 */
final class ModelFormat {
    private static final int VERSION = 0;
    private static final String TYPE = "type.googleapis.com/occam.tribuo.OccamModelProto";
    private static final int METADATA = 1;
    private static final int DIMENSIONS = 2;
    private static final int MODELS = 3;
    private static final int STRICT = 4;

    /** The constructor of either model. */
    interface Maker<T extends Output<T>, M> {
        M make(String name, ModelProvenance provenance, ImmutableOutputInfo<T> outputs, TrainedModels trained);
    }

    private ModelFormat() {}

    static ModelProto write(Class<?> type, ModelDataCarrier<?> metadata, TrainedModels trained) {
        UnknownFieldSet.Builder fields = UnknownFieldSet.newBuilder()
                .mergeLengthDelimitedField(METADATA, metadata.serialize().toByteString());
        trained.models.forEach(
                (dimension, model) -> fields.mergeLengthDelimitedField(DIMENSIONS, ByteString.copyFromUtf8(dimension))
                        .mergeLengthDelimitedField(MODELS, ByteString.copyFromUtf8(model.toJson())));
        if (trained.strict) {
            fields.mergeVarintField(STRICT, 1);
        }
        return ModelProto.newBuilder()
                .setVersion(VERSION)
                .setClassName(type.getName())
                .setSerializedData(Any.newBuilder()
                        .setTypeUrl(TYPE)
                        .setValue(fields.build().toByteString()))
                .build();
    }

    static <T extends Output<T>, M> M read(int version, Any message, Maker<T, M> maker)
            throws InvalidProtocolBufferException {
        if (version != VERSION) {
            throw new InvalidInputException("This model has format %d, from a later release. Upgrade Occam.", version);
        }
        UnknownFieldSet fields = UnknownFieldSet.parseFrom(message.getValue());
        List<ByteString> header = fields.getField(METADATA).getLengthDelimitedList();
        List<ByteString> dimensions = fields.getField(DIMENSIONS).getLengthDelimitedList();
        List<ByteString> texts = fields.getField(MODELS).getLengthDelimitedList();
        if (header.size() != 1 || texts.isEmpty() || dimensions.size() != texts.size()) {
            throw new InvalidProtocolBufferException("The saved model is incomplete. Save it again.");
        }
        Map<String, Model> models = new TreeMap<>();
        for (int d = 0; d < texts.size(); d++) {
            models.put(
                    dimensions.get(d).toStringUtf8(),
                    Model.fromJson(texts.get(d).toStringUtf8()));
        }
        @SuppressWarnings("unchecked") // Tribuo calls the class that wrote it
        ModelDataCarrier<T> metadata =
                (ModelDataCarrier<T>) ModelDataCarrier.deserialize(ModelDataProto.parseFrom(header.get(0)));
        TrainedModels trained = new TrainedModels(metadata.featureDomain(), models, fields.hasField(STRICT));
        return maker.make(metadata.name(), metadata.provenance(), metadata.outputDomain(), trained);
    }
}
