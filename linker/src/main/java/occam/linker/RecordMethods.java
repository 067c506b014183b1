package occam.linker;

import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Objects;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** A record's {@code equals} and {@code hashCode}, with the results that the JDK's own give. */
final class RecordMethods {
    private static final Type OBJECTS = Type.getType(Objects.class);

    private RecordMethods() {}

    /** Leaves {@code toString}, which no short command calls. */
    static void rewrite(ClassNode owner, MethodNode method) {
        if (method.name.equals("toString")) {
            return;
        }
        owner.methods.remove(method);
        GeneratorAdapter code =
                new GeneratorAdapter(method.access, new Method(method.name, method.desc), null, null, owner);
        List<FieldNode> parts = owner.fields.stream()
                .filter(field -> (field.access & Opcodes.ACC_STATIC) == 0)
                .toList();
        if (method.name.equals("equals")) {
            addEquals(code, Type.getObjectType(owner.name), parts);
        } else {
            addHash(code, Type.getObjectType(owner.name), parts);
        }
        code.returnValue();
    }

    private static void addEquals(GeneratorAdapter code, Type self, List<FieldNode> parts) {
        Label differs = code.newLabel();
        code.loadArg(0);
        code.instanceOf(self);
        code.ifZCmp(GeneratorAdapter.EQ, differs);
        for (FieldNode part : parts) {
            Type type = Type.getType(part.desc);
            code.loadThis();
            code.getField(self, part.name, type);
            code.loadArg(0);
            code.checkCast(self);
            code.getField(self, part.name, type);
            if (type.getSort() < Type.ARRAY) {
                code.invokeStatic(wrapper(type), new Method("compare", Type.INT_TYPE, new Type[] {type, type}));
                code.ifZCmp(GeneratorAdapter.NE, differs);
            } else {
                code.invokeStatic(OBJECTS, Method.getMethod("boolean equals(Object, Object)"));
                code.ifZCmp(GeneratorAdapter.EQ, differs);
            }
        }
        code.push(true);
        code.returnValue();
        code.mark(differs);
        code.visitFrame(Opcodes.F_NEW, 0, new Object[0], 0, new Object[0]);
        code.push(false);
    }

    private static void addHash(GeneratorAdapter code, Type self, List<FieldNode> parts) {
        code.push(0);
        for (FieldNode part : parts) {
            Type type = Type.getType(part.desc);
            code.push(31);
            code.math(GeneratorAdapter.MUL, Type.INT_TYPE);
            code.loadThis();
            code.getField(self, part.name, type);
            if (type.getSort() < Type.ARRAY) {
                code.invokeStatic(wrapper(type), new Method("hashCode", Type.INT_TYPE, new Type[] {type}));
            } else {
                code.invokeStatic(OBJECTS, Method.getMethod("int hashCode(Object)"));
            }
            code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
        }
    }

    private static Type wrapper(Type primitive) {
        return Type.getType(MethodType.fromMethodDescriptorString("()" + primitive, null)
                .wrap()
                .returnType());
    }
}
