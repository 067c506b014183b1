package occam.linker;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Replaces the dynamic calls of Occam's own classes in a jar with plain ones. The libraries' jars are never touched. */
public final class Linker {
    private Linker() {}

    /** Takes the jar, which it changes in place. */
    public static void main(String[] arguments) throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(Path.of(arguments[0]));
                Stream<Path> files = Files.walk(jar.getPath("occam"))) {
            Map<String, ClassNode> classes = new TreeMap<>();
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".class")).toList()) {
                ClassNode read = new ClassNode();
                new ClassReader(Files.readAllBytes(file)).accept(read, 0);
                classes.put(read.name, read);
            }
            // One time for all keeps the build reproducible.
            FileTime time = Files.getLastModifiedTime(jar.getPath("occam"));
            for (ClassNode each : linked(classes)) {
                ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
                each.accept(writer);
                Files.setLastModifiedTime(Files.write(jar.getPath(each.name + ".class"), writer.toByteArray()), time);
            }
        }
    }

    private static List<ClassNode> linked(Map<String, ClassNode> classes) {
        List<ClassNode> all = new ArrayList<>(classes.values());
        for (ClassNode owner : classes.values()) {
            ClassNode host = classes.getOrDefault(Objects.requireNonNullElse(owner.nestHostClass, owner.name), owner);
            int lambdas = 0;
            for (MethodNode method : List.copyOf(owner.methods)) {
                for (AbstractInsnNode step : method.instructions.toArray()) {
                    if (step instanceof InvokeDynamicInsnNode call
                            && call.bsm.getName().equals("metafactory")) {
                        LambdaClass lambda = new LambdaClass(owner.name + "$$" + ++lambdas, host, call);
                        method.instructions.set(call, lambda.creation());
                        all.add(lambda.made);
                    } else if (step instanceof InvokeDynamicInsnNode call
                            && call.bsm.getOwner().equals("java/lang/runtime/ObjectMethods")) {
                        RecordMethods.rewrite(owner, method);
                    }
                }
            }
        }
        return all;
    }
}
