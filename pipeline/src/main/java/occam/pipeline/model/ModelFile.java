package occam.pipeline.model;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.jr.ob.JSON;
import java.io.ByteArrayInputStream;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import occam.core.InvalidInputException;
import occam.core.encoding.Encoding;
import occam.core.predict.ErrorLaw;
import occam.core.predict.Predictor;
import occam.pipeline.format.JsonIn;
import occam.pipeline.format.JsonOut;
import occam.pipeline.format.RecordFormat;
import occam.pipeline.format.SavedEncoding;

/** The saved model, as docs/model-format.md describes it. Files of earlier versions under test hold its keys in place. */
final class ModelFile {
    private static final String FORMAT = "occam-model";
    private static final int VERSION = SavedEncoding.VERSION;
    private static final String SAVE_AGAIN = "Restore it from a copy, or save the model again.";

    private ModelFile() {}

    static String write(Model model) {
        RecordFormat records = new RecordFormat(model.encoding().layout());
        StringWriter text = new StringWriter();
        new JsonOut()
                .put("format", FORMAT)
                .put("formatVersion", VERSION)
                .put("provenance", records.write(model.provenance()))
                .put("selected", model.selected())
                .put("scores", model.scores().stream().map(records::write).toList())
                .put("encoding", records.write(SavedEncoding.of(model.encoding())))
                .put("predictor", records.write(model.predictor(), Predictor.class))
                .put("average", records.write(model.parts().average()))
                .put("range", records.write(model.range()))
                .put("errors", records.write(model.parts().errors()))
                .print(text);
        return text.toString();
    }

    static Model read(String json) {
        return read(new ByteArrayInputStream(json.getBytes(StandardCharsets.UTF_8)), "The text");
    }

    static Model read(Path file) {
        if (Files.isDirectory(file) || !Files.isReadable(file)) {
            throw new InvalidInputException(
                    "There is no model file \"%s\" that can be read. Make one with --save.", file);
        }
        try (InputStream in = Files.newInputStream(file)) {
            return read(in, "\"" + file + "\"");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The file is read only as far as its format's name, so a truncated or newer model is one too. */
    static boolean isModel(Path file) {
        try (InputStream in = Files.newInputStream(file);
                JsonParser parser = new JsonFactory().createParser(in)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                return false;
            }
            for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                String text = parser.nextTextValue();
                if (key.equals("format")) {
                    return FORMAT.equals(text);
                }
                parser.skipChildren();
            }
            return false;
        } catch (IOException e) {
            return false;
        }
    }

    private static Model read(InputStream in, String name) {
        JsonIn root = parse(in, name);
        if (!root.has("format", FORMAT)) {
            throw foreign(name);
        }
        int version = 0;
        try {
            version = root.get("formatVersion").integer();
            if (version < 1) {
                throw root.get("formatVersion").unknown();
            }
            if (version <= VERSION) {
                return model(root, version);
            }
        } catch (InvalidInputException e) {
            throw new InvalidInputException("%s is damaged: %s %s", name, e.getMessage(), SAVE_AGAIN);
        }
        throw new InvalidInputException(
                "%s was saved by a newer Occam, in format version %d; this one reads up to %d. Upgrade Occam.",
                name, version, VERSION);
    }

    private static JsonIn parse(InputStream in, String name) {
        JsonFactory factory = JsonFactory.builder()
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .build();
        boolean started = false;
        try (JsonParser parser = factory.createParser(in)) {
            if (parser.nextToken() == null) {
                throw new InvalidInputException("%s is empty. %s", name, SAVE_AGAIN);
            }
            if (parser.currentToken() != JsonToken.START_OBJECT) {
                throw foreign(name);
            }
            started = true;
            JsonIn root = new JsonIn(JSON.std.anyFrom(parser), "");
            if (parser.nextToken() != null) {
                throw foreign(name);
            }
            return root;
        } catch (JsonProcessingException e) {
            JsonLocation place = e.getLocation();
            if (!started || place == null) {
                throw foreign(name);
            }
            throw new InvalidInputException(
                    "%s is truncated or damaged: it stops being JSON at line %d. %s",
                    name, place.getLineNr(), SAVE_AGAIN);
        } catch (CharConversionException e) {
            throw foreign(name);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static InvalidInputException foreign(String name) {
        return new InvalidInputException(
                "%s is not a saved Occam model. Give a file that --save wrote (not the output of --json).", name);
    }

    private static Model model(JsonIn root, int version) {
        Encoding encoding = SavedEncoding.read(root.get("encoding"), version);
        RecordFormat records = new RecordFormat(encoding.layout());
        Model model = Model.of(
                encoding,
                records.read(root.get("predictor"), Predictor.class),
                records.read(root.get("provenance"), Provenance.class));
        if (!root.get("average").isNull()) {
            model = model.withAverage(records.read(root.get("average"), Model.Average.class));
        }
        if (version > 2) {
            Range range = records.read(root.get("range"), Range.class);
            JsonIn errors = root.get("errors");
            model = model.withForecasts(
                    range, errors.isNull() ? Optional.empty() : Optional.of(records.read(errors, ErrorLaw.class)));
        }
        List<FeatureScore> scores =
                root.get("scores").list(score -> records.read(upgraded(score, version), FeatureScore.class));
        return model.withScores(scores).withSelected(root.get("selected").list(JsonIn::text));
    }

    /** Version 1 knew no sets of substitutes, so each feature has its own probability as its credit. */
    private static JsonIn upgraded(JsonIn score, int version) {
        JsonIn second = version > 1
                ? score
                : score.with("credit", score.get("inclusion").number())
                        .with("redundant", false)
                        .with("retainedBefore", null);
        return version > 2 ? second : second.with("logBayesFactorAlone", null);
    }
}
