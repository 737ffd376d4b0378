package com.udf.support

import java.io._
import java.lang.reflect.{InvocationHandler, InvocationTargetException, Method, Modifier, Proxy}
import java.net.{URL, URLClassLoader}
import java.util.{Arrays, Collections}

import scala.collection.concurrent.TrieMap
import scala.util.Try

import com.fasterxml.jackson.databind.JsonNode
import com.fasterxml.jackson.databind.node.ObjectNode
import org.apache.spark.broadcast.Broadcast
import org.apache.spark.sql.SparkSession
import org.apache.spark.sql.catalyst.expressions.{AttributeReference, Expression, ScalaUDF}
import org.apache.spark.sql.types.DataType

/**
 * Registers a UDF that Scala has no way to name. udftwin's loader, in `loader/`, plays the driver: in a class
 * loader of its own, it runs just the code that makes the UDF. The result is then serialized into this
 * project's classes, as into an executor's.
 */
object Loader {
  private val kept = TrieMap.empty[Int, AnyRef]

  def register(spark: SparkSession, udfName: String): Unit = {
    val columns = Spec.arguments.map(column => AttributeReference(column.name, column.dataType)())
    val context = Thread.currentThread.getContextClassLoader
    val (made, owner) =
      try make(columns)
      catch { case call: InvocationTargetException => throw call.getCause }
      finally Thread.currentThread.setContextClassLoader(context)
    if (owner.getClassLoader != getClass.getClassLoader) shipFields(spark, owner)
    val call = made match {
      // Encoders survive serialization only once Spark has resolved them.
      case udf: ScalaUDF => udf.copy(function = ship(spark, udf.function))
      case hive => ship(spark, hive).asInstanceOf[Expression]
    }
    spark.sessionState.functionRegistry.createOrReplaceTempFunction(udfName, call.withNewChildren(_), "scala_udf")
  }

  /** Spark's expression for the UDF, and the driver's copy of the class that makes it. */
  private def make(columns: Seq[Expression]): (AnyRef, Class[_]) = {
    val request = Spec.json.deepCopy[ObjectNode]()
    val wanted = request.get("program").asInstanceOf[ObjectNode]
    for (key <- Seq("classpath", "search")) {
      val paths = Cells.items(wanted.get(key)).map(_.asText)
      val resolved = wanted.putArray(key)
      // Coverage tools compile to a folder of their own.
      paths.foreach(path => resolved.add(if (path == "target/classes") sys.props.getOrElse("udf.classes", path) else path))
    }
    val own = Cells.items(wanted.get("classpath")).map(path => new File(path.asText))
    val tools = loaderOf(new File("loader").listFiles.toSeq, new Without(loaderOf(own, null)))
    def tool(name: String) = tools.loadClass(s"udftwin.udf.$name")

    val program = tool("Program").getMethod("of", classOf[JsonNode]).invoke(null, request)
    // A method cannot be serialized, and needs no rewriting, so it is taken from this project's classes.
    val driver =
      if (wanted.get("selector").asText.contains('#')) getClass.getClassLoader
      else tool("Program").getMethod("plainLoader").invoke(program).asInstanceOf[ClassLoader]
    val live = tool("Live").getConstructor(tool("Program"), classOf[ClassLoader]).newInstance(program, driver)
    val call = tool("Call").getConstructor(tool("Live")).newInstance(live.asInstanceOf[AnyRef])
    val on = tool("Call").getMethod("on", classOf[java.util.List[_]], classOf[DataType])
    val owner = Seq("udf", "owner", "name").foldLeft(program)((value, name) => value.getClass.getField(name).get(value))
    (on.invoke(call, Arrays.asList(columns: _*), Spec.returns), driver.loadClass(owner.toString.replace('/', '.')))
  }

  private def loaderOf(files: Seq[File], parent: ClassLoader) = new URLClassLoader(files.map(_.toURI.toURL).toArray, parent)

  /** The classpath, less what only `own` has. */
  private final class Without(own: URLClassLoader) extends ClassLoader(ClassLoader.getSystemClassLoader) {
    private def hides(resource: String) = {
      val copies = Collections.list(own.findResources(resource)).size
      copies > 0 && Collections.list(getParent.getResources(resource)).size <= copies
    }

    override def getResource(name: String): URL = if (hides(name)) null else super.getResource(name)

    override def loadClass(name: String, resolve: Boolean): Class[_] =
      if (hides(name.replace('.', '/') + ".class")) throw new ClassNotFoundException(name)
      else super.loadClass(name, resolve)
  }

  /** Local mode shares the static fields that a `main` sets, and those of a Scala `App`. */
  private def shipFields(spark: SparkSession, from: Class[_]): Unit = {
    val to = Class.forName(from.getName, false, getClass.getClassLoader)
    def isScalas(name: String) = name == "MODULE$" || name.contains("bitmap$")
    def module(owner: Class[_]) = Try(owner.getField("MODULE$").get(null)).getOrElse(null)
    for (field <- from.getDeclaredFields if !Modifier.isFinal(field.getModifiers) && !isScalas(field.getName)) {
      val twin = to.getDeclaredField(field.getName)
      Seq(field, twin).foreach(_.setAccessible(true))
      // A field that the UDF needs and that cannot be shipped shows as a difference.
      Try(Option(field.get(module(from))).foreach(value => twin.set(module(to), ship(spark, value))))
    }
  }

  private def ship(spark: SparkSession, value: AnyRef): AnyRef = {
    val bytes = new ByteArrayOutputStream
    val out = new ObjectOutputStream(bytes) {
      enableReplaceObject(true)

      override def replaceObject(part: AnyRef): AnyRef = part match {
        // Spark drops a broadcast once the object that it returned is garbage.
        case held: Broadcast[_] => kept(keep(spark.sparkContext.broadcast(ship(spark, held.value.asInstanceOf[AnyRef]))))
        case _ if part.getClass.isHidden || !part.isInstanceOf[Serializable] => standIn(part)
        case _ => part
      }
    }
    out.writeObject(value)
    out.close()
    new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray)).readObject()
  }

  /** A function that cannot be serialized stays where it is, since the executors are in this JVM. */
  private def standIn(part: AnyRef): AnyRef = {
    val functions = part.getClass.getInterfaces.filter(_.getName.matches("""(scala\.Function|.*\.java\.UDF)\d+"""))
    if (functions.isEmpty) part else Proxy.newProxyInstance(getClass.getClassLoader, functions, new Forward(keep(part)))
  }

  private def keep(value: AnyRef): Int = synchronized {
    kept(kept.size) = value
    kept.size - 1
  }

  private final class Forward(key: Int) extends InvocationHandler with Serializable {
    override def invoke(proxy: AnyRef, method: Method, arguments: Array[AnyRef]): AnyRef =
      try method.invoke(kept(key), arguments: _*)
      catch { case call: InvocationTargetException => throw call.getCause }
  }
}
