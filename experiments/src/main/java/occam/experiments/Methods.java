package occam.experiments;

import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.experiments.baseline.BicStepwise;
import occam.experiments.baseline.ElasticNet;
import occam.experiments.baseline.LeastSquares;
import occam.experiments.method.Method;
import occam.experiments.method.OccamMethods;

/** The methods that a spec can name: those built in, any that you add, and classes by their full names. */
public final class Methods {
    /** Occam's four analyses and the baselines. */
    public static final Methods DEFAULTS = new Methods(Map.of(), Methods.class.getClassLoader(), false)
            .with("select", OccamMethods.SELECT)
            .with("fit", OccamMethods.FIT)
            .with("compare", OccamMethods.COMPARE)
            .with("partition", OccamMethods.PARTITION)
            .with("least-squares", new LeastSquares())
            .with("ridge", ElasticNet.RIDGE)
            .with("lasso", ElasticNet.LASSO)
            .with("elastic-net", ElasticNet.DEFAULTS)
            .with("stepwise", BicStepwise.DEFAULTS);

    private final Map<String, Method> byName;
    private final ClassLoader loader;
    private final boolean runCommands;

    private Methods(Map<String, Method> byName, ClassLoader loader, boolean runCommands) {
        this.byName = byName;
        this.loader = loader;
        this.runCommands = runCommands;
    }

    /** Returns a copy that also knows this method. */
    public Methods with(String name, Method method) {
        Map<String, Method> more = new LinkedHashMap<>(byName);
        more.put(name, method);
        return new Methods(more, loader, runCommands);
    }

    /** Returns a copy that looks for classes here. */
    public Methods withClassLoader(ClassLoader classes) {
        return new Methods(byName, classes, runCommands);
    }

    /** Returns a copy that lets a spec run outside programs, or not. Allow it only for a spec that you trust. */
    public Methods withRunCommands(boolean allowed) {
        return new Methods(byName, loader, allowed);
    }

    Method program(List<String> command, Path folder) {
        if (!runCommands) {
            throw new InvalidInputException(
                    "This method runs the outside program %s. If you trust the spec, add --run-commands.", command);
        }
        return Method.ofProgram(command, folder);
    }

    /** Returns the names of the methods. */
    public List<String> names() {
        return List.copyOf(byName.keySet());
    }

    /** Returns the method with this name or, given the full name of a public class, a new instance of it. */
    public Method named(String name) {
        if (byName.containsKey(name)) {
            return byName.get(name);
        }
        try {
            return instantiate(Class.forName(name, false, loader));
        } catch (ClassNotFoundException | LinkageError e) {
            if (name.contains(".") || e instanceof LinkageError) {
                throw new InvalidInputException(
                        "Cannot load the class \"%s\" (%s). Give its jar or folder with --classpath.", name, e);
            }
            return named(Words.resolve("method", name, byName.keySet()));
        }
    }

    /** Returns whether Occam's version stands for the method's code. */
    static boolean isBuiltIn(Method method) {
        return DEFAULTS.byName.values().stream().anyMatch(own -> own.getClass() == method.getClass());
    }

    private static Method instantiate(Class<?> type) {
        if (!Method.class.isAssignableFrom(type)) {
            throw new InvalidInputException(
                    "The class %s is no method. Make it implement %s.", type.getName(), Method.class.getName());
        }
        try {
            return type.asSubclass(Method.class).getConstructor().newInstance();
        } catch (InvocationTargetException e) {
            throw new InvalidInputException(
                    "The constructor of %s failed: %s", type.getName(), Objects.requireNonNullElse(e.getCause(), e));
        } catch (ReflectiveOperationException e) {
            throw new InvalidInputException(
                    "The class %s must be public, with a public constructor that takes nothing.", type.getName());
        }
    }
}
