package occam.linker;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** The class of one lambda or method reference, as {@link java.lang.invoke.LambdaMetafactory} specifies it. */
final class LambdaClass {
    private static final Type OBJECT = Type.getType(Object.class);

    final ClassNode made = new ClassNode();
    private final InvokeDynamicInsnNode call;
    private final Type self;
    private final Type face;
    private final Type[] captured;

    /** It joins the host's nest, since a lambda's body is a private method. */
    LambdaClass(String name, ClassNode host, InvokeDynamicInsnNode call) {
        this.call = call;
        self = Type.getObjectType(name);
        face = Type.getReturnType(call.desc);
        captured = Type.getArgumentTypes(call.desc);
        made.visit(
                host.version,
                Opcodes.ACC_FINAL | Opcodes.ACC_SUPER | Opcodes.ACC_SYNTHETIC,
                name,
                null,
                OBJECT.getInternalName(),
                new String[] {face.getInternalName()});
        made.visitNestHost(host.name);
        host.visitNestMember(name);
        addFactory(addConstructor());
        addBody((Type) call.bsmArgs[0], (Handle) call.bsmArgs[1], (Type) call.bsmArgs[2]);
    }

    /** Returns what takes the dynamic call's place. One that captures nothing has one instance. */
    AbstractInsnNode creation() {
        return captured.length == 0
                ? new FieldInsnNode(Opcodes.GETSTATIC, made.name, "ONE", face.getDescriptor())
                : new MethodInsnNode(Opcodes.INVOKESTATIC, made.name, "of", call.desc);
    }

    private Method addConstructor() {
        Method constructor = new Method("<init>", Type.VOID_TYPE, captured);
        GeneratorAdapter code = new GeneratorAdapter(Opcodes.ACC_PRIVATE, constructor, null, null, made);
        code.loadThis();
        code.invokeConstructor(OBJECT, Method.getMethod("void <init>()"));
        for (int k = 0; k < captured.length; k++) {
            made.visitField(Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL, "c" + k, captured[k].getDescriptor(), null, null);
            code.loadThis();
            code.loadArg(k);
            code.putField(self, "c" + k, captured[k]);
        }
        code.returnValue();
        return constructor;
    }

    private void addFactory(Method constructor) {
        GeneratorAdapter code = new GeneratorAdapter(
                Opcodes.ACC_STATIC,
                captured.length == 0 ? Method.getMethod("void <clinit>()") : new Method("of", call.desc),
                null,
                null,
                made);
        code.newInstance(self);
        code.dup();
        code.loadArgs();
        code.invokeConstructor(self, constructor);
        if (captured.length == 0) {
            made.visitField(Opcodes.ACC_STATIC | Opcodes.ACC_FINAL, "ONE", face.getDescriptor(), null, null);
            code.putStatic(self, "ONE", face);
        }
        code.returnValue();
    }

    /** The interface's method has the erased type, and passes its arguments on through the exact one. */
    private void addBody(Type erased, Handle target, Type exact) {
        GeneratorAdapter code = new GeneratorAdapter(
                Opcodes.ACC_PUBLIC, new Method(call.name, erased.getDescriptor()), null, null, made);
        Type owner = Type.getObjectType(target.getOwner());
        List<Type> wanted = new ArrayList<>(List.of(Type.getArgumentTypes(target.getDesc())));
        int opcode = switch (target.getTag()) {
            case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
            case Opcodes.H_NEWINVOKESPECIAL -> {
                code.newInstance(owner);
                code.dup();
                yield Opcodes.INVOKESPECIAL;
            }
            default -> {
                wanted.add(0, owner);
                yield target.isInterface() ? Opcodes.INVOKEINTERFACE : Opcodes.INVOKEVIRTUAL;
            }
        };
        for (int k = 0; k < captured.length; k++) {
            code.loadThis();
            code.getField(self, "c" + k, captured[k]);
        }
        for (int k = 0; k < erased.getArgumentCount(); k++) {
            code.loadArg(k);
            convert(code, erased.getArgumentTypes()[k], exact.getArgumentTypes()[k]);
            convert(code, exact.getArgumentTypes()[k], wanted.get(captured.length + k));
        }
        code.visitMethodInsn(opcode, target.getOwner(), target.getName(), target.getDesc(), target.isInterface());
        if (erased.getReturnType().getSort() != Type.VOID) {
            convert(
                    code,
                    opcode == Opcodes.INVOKESPECIAL ? owner : Type.getReturnType(target.getDesc()),
                    erased.getReturnType());
        }
        code.returnValue();
    }

    private static void convert(GeneratorAdapter code, Type from, Type to) {
        if (from.getSort() < Type.ARRAY) {
            if (to.getSort() < Type.ARRAY) {
                code.cast(from, to);
            } else {
                code.valueOf(from);
            }
        } else if (to.getSort() >= Type.ARRAY) {
            if (!from.equals(to)) {
                code.checkCast(to);
            }
        } else if (from.equals(Type.getType(Character.class))) {
            code.unbox(Type.CHAR_TYPE);
            code.cast(Type.CHAR_TYPE, to);
        } else {
            code.unbox(to);
        }
    }
}
