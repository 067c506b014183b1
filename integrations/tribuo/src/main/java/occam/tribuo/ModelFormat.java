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
import org.tribuo.impl.ModelDataCarrier;
import org.tribuo.protos.core.ModelDataProto;
import org.tribuo.protos.core.ModelProto;
import org.tribuo.regression.Regressor;

/**
 * The saved form of an {@link OccamModel}, which is simple enough to need no generated code:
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

    private ModelFormat() {}

    static ModelProto write(ModelDataCarrier<Regressor> metadata, Map<String, Model> models, boolean strict) {
        UnknownFieldSet.Builder fields = UnknownFieldSet.newBuilder()
                .mergeLengthDelimitedField(METADATA, metadata.serialize().toByteString());
        models.forEach(
                (dimension, model) -> fields.mergeLengthDelimitedField(DIMENSIONS, ByteString.copyFromUtf8(dimension))
                        .mergeLengthDelimitedField(MODELS, ByteString.copyFromUtf8(model.toJson())));
        if (strict) {
            fields.mergeVarintField(STRICT, 1);
        }
        return ModelProto.newBuilder()
                .setVersion(VERSION)
                .setClassName(OccamModel.class.getName())
                .setSerializedData(Any.newBuilder()
                        .setTypeUrl(TYPE)
                        .setValue(fields.build().toByteString()))
                .build();
    }

    static OccamModel read(int version, Any message) throws InvalidProtocolBufferException {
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
        ModelDataCarrier<?> metadata = ModelDataCarrier.deserialize(ModelDataProto.parseFrom(header.get(0)));
        @SuppressWarnings("unchecked") // only a regression is written in this form
        ImmutableOutputInfo<Regressor> outputs = (ImmutableOutputInfo<Regressor>) metadata.outputDomain();
        return new OccamModel(
                metadata.name(),
                metadata.provenance(),
                metadata.featureDomain(),
                outputs,
                models,
                fields.hasField(STRICT));
    }
}
